// Cell names, and what a scene shows on each cell. No DOM and no rules.
import type { Side, Spot, Tile } from "../snapshot";

export const nameOf = ([file, rank]: Spot): string => `${String.fromCharCode(97 + file)}${rank + 1}`;
export const spotOf = (name: string): Spot => [name.charCodeAt(0) - 97, Number(name.slice(1)) - 1];
export const moveOf = ([cross, ring]: Tile): string => `${nameOf(cross)}-${nameOf(ring)}`;
export const moveNumber = (ply: number): string => `${Math.ceil(ply / 2)}${ply % 2 ? "." : "…"}`;
export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export interface Layer {
  side: Side;
  ply: number;
  tile: Tile;
}

/** The layers on each covered cell, bottom first, up to the level `ceiling`. */
export function stacksOf(tiles: readonly Tile[], ceiling = Number.POSITIVE_INFINITY): Map<string, Layer[]> {
  const stacks = new Map<string, Layer[]>();
  tiles.forEach((tile, index) => {
    if (tile[2] > ceiling) return;
    for (const side of ["cross", "ring"] as const) {
      const name = nameOf(tile[side === "cross" ? 0 : 1]);
      stacks.set(name, [...(stacks.get(name) ?? []), { side, ply: index + 1, tile }]);
    }
  });
  return stacks;
}

/** Where a key takes the keyboard cursor, or null if it is not a key for that. */
export function cursorAfter(key: string, [file, rank]: Spot, width: number, height: number): Spot | null {
  const targets: Record<string, Spot> = {
    ArrowLeft: [file - 1, rank],
    ArrowRight: [file + 1, rank],
    ArrowUp: [file, rank + 1],
    ArrowDown: [file, rank - 1],
    Home: [0, rank],
    End: [width, rank],
  };
  let target = targets[key];
  if (/^[a-l]$/i.test(key)) target = [key.toLowerCase().charCodeAt(0) - 97, rank];
  if (/^[1-9][0-2]?$/.test(key)) target = [file, Number(key) - 1];
  if (!target) return null;
  return [Math.max(0, Math.min(width - 1, target[0])), Math.max(0, Math.min(height - 1, target[1]))];
}
