// What is drawn over the tiles: lines, ghosts, marks, arrows and the tile in hand.
import { classes } from "../context";
import type { Scene, Side, Spot, Tile } from "../snapshot";
import { moveOf, nameOf, spotOf, stacksOf } from "./cells";
import { arrowOutline, type Camera, lying, outline, pathOf, slabOf } from "./geometry";
import { Glyph, HeightNumber } from "./signs";

export interface Surface {
  camera: Camera;
  heightOf(spot: Spot): number;
}

export function Ghost({ surface, tile, order }: { surface: Surface; tile: Tile; order?: number }) {
  const { camera, heightOf } = surface;
  // A move to be played instead of the last may clash with it: draw that small, so that both show.
  const clashes = Math.max(heightOf(tile[0]), heightOf(tile[1])) >= tile[2];
  // One that lies on other tiles hovers, so that their edges show beneath it.
  const hover = !camera.tilted && tile[2] > 1 ? 0.16 : 0;
  const aside = ([file, rank]: Spot): Spot => (clashes ? [file - 0.24, rank + 0.24] : [file, rank + hover]);
  const [cross, ring, level] = [aside(tile[0]), aside(tile[1]), tile[2]];
  const slab = slabOf([cross, ring, level], clashes ? 44 : undefined);
  const face = pathOf(outline(camera, slab));
  const scale = clashes ? " scale(0.55)" : "";
  const [x, y] = camera.at(slab.centre, level);
  return (
    <g class={classes("ghost", clashes && "small")} data-move={moveOf(tile)}>
      {/* Two symbols on one cell would be a jumble. */}
      {[tile[0], tile[1]].map(
        (spot) =>
          !clashes &&
          heightOf(spot) > 0 && (
            <g key={nameOf(spot)} class={`stack5-level-${Math.min(heightOf(spot), 5)}`}>
              <circle class="stack5-blank" r={33} transform={lying(camera, spot, heightOf(spot))} />
            </g>
          ),
      )}
      <path class="stack5-ghost-edge" d={face} />
      <path class="stack5-ghost-face" d={face} />
      <Glyph side="cross" transform={lying(camera, cross, level) + scale} />
      <Glyph side="ring" transform={lying(camera, ring, level) + scale} />
      {/* Whether it fits depends on the heights underneath, so they stay legible. */}
      <HeightNumber camera={camera} spot={tile[0]} level={heightOf(tile[0])} />
      <HeightNumber camera={camera} spot={tile[1]} level={heightOf(tile[1])} />
      {order && (
        <g class="stack5-order" transform={`translate(${x} ${y})`}>
          <circle r={19} />
          <text>{order}</text>
        </g>
      )}
    </g>
  );
}

export function CellFrame({ surface, spot, kind }: { surface: Surface; spot: Spot; kind: string }) {
  const transform = lying(surface.camera, spot, surface.heightOf(spot));
  return <rect class={kind} x={-43} y={-43} width={86} height={86} rx={16} transform={transform} />;
}

/** A star, a triangle, a diamond and a dot, as in `picture/shapes.py`: marks differ in more than colour. */
const BADGES: Record<string, string> = {
  yellow: "M0-21 5.6-7.7 20-6.5 9 2.9 12.3 17 0 9.5-12.3 17-9 2.9-20-6.5-5.6-7.7Z",
  red: "M0-18 15.6 9-15.6 9Z",
  blue: "M0-17 17 0 0 17-17 0Z",
  green: "M-11 0a11 11 0 0 0 22 0 11 11 0 0 0-22 0Z",
};

function Mark({ surface, spot, colour }: { surface: Surface; spot: Spot; colour: string }) {
  const corner = `${lying(surface.camera, spot, surface.heightOf(spot))} translate(30 -30)`;
  return (
    <>
      <CellFrame surface={surface} spot={spot} kind={classes("mark", colour)} />
      <path class={classes("badge", colour)} d={BADGES[colour]} transform={corner} />
    </>
  );
}

export function Annotations({
  surface,
  scene,
  heated,
}: {
  surface: Surface;
  scene: Scene;
  heated?: boolean;
}) {
  const { camera, heightOf } = surface;
  const top = (spot: Spot) => camera.at(spot, heightOf(spot));
  const band = (kind: string) => (line: Spot[]) => {
    const [start, end] = [line[0], line.at(-1)];
    if (!start || !end) return null;
    const key = `${nameOf(start)} ${nameOf(end)}`;
    // From the side, a straight band would miss cells of different heights.
    const bars: Tile[] = camera.tilted
      ? line.map((spot) => [spot, spot, heightOf(spot)])
      : [[start, end, (heightOf(start) + heightOf(end)) / 2]];
    const path = bars
      .map((bar) => pathOf(outline(camera, heated ? slabOf(bar, 94, 14) : slabOf(bar, 76, 38))))
      .join("");
    const side = stacksOf(scene.tiles).get(nameOf(start))?.at(-1)?.side ?? "cross";
    return (
      <g key={key}>
        <path class={classes("line", kind)} d={path} />
        {!heated &&
          line.map((spot) => (
            <Glyph key={nameOf(spot)} side={side} transform={lying(camera, spot, heightOf(spot))} />
          ))}
      </g>
    );
  };
  return (
    <g>
      {scene.losing_lines.map(band("losing"))}
      {scene.lines.map(band("winning"))}
      {scene.ghosts.map((tile) => (
        <Ghost key={moveOf(tile)} surface={surface} tile={tile} />
      ))}
      {scene.marks.map(([spot, colour]) => (
        <Mark key={nameOf(spot) + colour} surface={surface} spot={spot} colour={colour} />
      ))}
      {scene.arrows.map(([start, end, colour]) => (
        <path
          key={nameOf(start) + nameOf(end) + colour}
          class={classes("arrow", colour)}
          d={pathOf(arrowOutline(top(start), top(end)))}
        />
      ))}
    </g>
  );
}

interface HalfTileProps {
  surface: Surface;
  cell: string;
  side: Side;
  /** Where the other half may go; null while the pointer only hovers. */
  partners: string[] | null;
}

export function HalfTile({ surface: { camera, heightOf }, cell, side, partners }: HalfTileProps) {
  const spot = spotOf(cell);
  const level = heightOf(spot) + 1;
  return (
    <g class={classes(partners ? "half" : "hover")}>
      <path class="stack5-ghost-face" d={pathOf(outline(camera, slabOf([spot, spot, level])))} />
      <Glyph side={side} transform={lying(camera, spot, level)} />
      {partners?.map(spotOf).map((partner) => (
        <circle
          key={nameOf(partner)}
          class="stack5-partner"
          r={13}
          transform={lying(camera, partner, heightOf(partner))}
        />
      ))}
    </g>
  );
}
