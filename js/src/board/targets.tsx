// The invisible grid that takes clicks and speaks to screen readers.
// biome-ignore-all lint/a11y/useSemanticElements: table cells cannot follow the tilted view
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus and names its active cell
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { useHost } from "../context";
import type { Heat, Scene, Spot } from "../snapshot";
import { type Layer, nameOf, range } from "./cells";
import type { Camera } from "./geometry";

interface Props {
  camera: Camera;
  scene: Scene;
  stacks: Map<string, Layer[]>;
  selected: string[];
  partners: string[];
  heat: Heat | null;
}

export function Targets({ camera, scene, stacks, selected, partners, heat }: Props) {
  const { say, view } = useHost();
  const [left, top, width, height] = camera.box;
  const drawn = useMemo(() => new Map<string, { look: string; element: VNode }>(), [camera]);
  const marked = new Set(scene.marks.map(([spot]) => nameOf(spot)));
  const ghosted = new Set(scene.ghosts.flatMap(([cross, ring]) => [nameOf(cross), nameOf(ring)]));
  const values = new Map(heat?.cells.map(([spot, text]) => [nameOf(spot), text]));

  function target(spot: Spot) {
    const cell = nameOf(spot);
    const stack = stacks.get(cell) ?? [];
    const shown = stack.at(-1);
    const words = [cell, shown ? say(`cell.${shown.side}`, { level: stack.length }) : say("cell.empty")];
    const otherHalf = shown && nameOf(shown.tile[shown.side === "cross" ? 1 : 0]);
    if (otherHalf && stacks.get(otherHalf)?.length === stack.length) {
      words.push(say("cell.joined", { cell: otherHalf }));
    }
    if (partners.includes(cell)) words.push(say("cell.partner"));
    if (marked.has(cell)) words.push(say("cell.marked"));
    if (ghosted.has(cell)) words.push(say("cell.ghost"));
    const value = values.get(cell);
    if (value) words.push(value);
    const level = camera.tilted ? stack.length : 0;
    const look = `${words} ${level} ${selected.includes(cell)}`;
    const known = drawn.get(cell);
    if (known?.look === look) return known.element; // Preact passes over an element that it has seen
    const [x, y] = camera.at(spot, level);
    const element = (
      <div
        key={cell}
        id={`${view}-${cell}`}
        role="gridcell"
        data-cell={cell}
        aria-label={words.join(", ")}
        aria-selected={selected.includes(cell)}
        style={`left:${(100 * (x - 50 - left)) / width}%;top:${(100 * (y - 50 - top)) / height}%;--level:${level}`}
      />
    );
    drawn.set(cell, { look, element });
    return element;
  }

  return range(scene.height)
    .reverse()
    .map((rank) => (
      <div key={rank} role="row">
        {range(scene.width).map((file) => target([file, rank]))}
      </div>
    ));
}
