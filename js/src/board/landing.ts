// A tile that lands before Python has answered. No DOM and no rules: Python has listed the legal moves.
import type { Intent } from "../outbox";
import type { BoardState, Scene, Spot, Tile } from "../snapshot";
import { nameOf, spotOf, stacksOf } from "./cells";
import { asMove } from "./hand";

/** The tile that was laid on `scene` and is not confirmed yet, if there is one. */
export function unconfirmed(board: BoardState, scene: Scene, waiting: readonly Intent[]): Tile | undefined {
  const laid = waiting.find(({ action }) => action.do === "lay")?.action;
  if (board.held.length || !laid || scene !== board.scene) return board.held[0];
  const move = asMove([`${laid.first}`, `${laid.second}`], board.mover);
  if (!board.legal.split(" ").includes(move.join("-"))) return undefined;
  const [cross, ring] = move.map(spotOf) as [Spot, Spot];
  return [cross, ring, (stacksOf(scene.tiles).get(nameOf(cross))?.length ?? 0) + 1];
}

export function withTile(scene: Scene, tile: Tile | undefined): Scene {
  return tile ? { ...scene, tiles: [...scene.tiles, tile], ghosts: [], show_last: true } : scene;
}
