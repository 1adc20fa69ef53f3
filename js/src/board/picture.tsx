// The board and its tiles. They change with the scene; `overlay.tsx` has what follows the pointer.
import { useMemo, useRef } from "preact/hooks";
import { classes } from "../context";
import type { Scene, Side, Spot, Tile } from "../snapshot";
import { moveOf, nameOf, range } from "./cells";
import { type Camera, extruded, FRAME, lying, outline, type Point, pathOf, slabOf } from "./geometry";

export function Glyph({
  side,
  at: [x, y] = [0, 0],
  transform,
}: {
  side: Side;
  at?: Point;
  transform?: string;
}) {
  return side === "cross" ? (
    <path class="stack5-cross" d={`M${x} ${y}m-18-18l36 36m0-36l-36 36`} transform={transform} />
  ) : (
    <circle class="stack5-ring" cx={x} cy={y} r={21} transform={transform} />
  );
}

export function Table({ camera, scene: { width, height } }: { camera: Camera; scene: Scene }) {
  const [right, top] = [width + FRAME.beyond, height + FRAME.beyond];
  const frame = outline(camera, {
    centre: [(FRAME.left + right) / 2, (FRAME.bottom + top) / 2],
    length: 100 * (right - FRAME.left),
    breadth: 100 * (top - FRAME.bottom),
    radians: 0,
    corner: 28,
    level: 0,
  });
  const cells = range(width * height).map(
    (n) => `M${100 * (n % width) - 37} ${-100 * Math.floor(n / width) - 37}h74v74h-74z`,
  );
  const label = (spot: Spot, text: string) => {
    const [x, y] = camera.at(spot, 0);
    return (
      <text key={text} class="stack5-coordinate" x={x} y={y}>
        {text}
      </text>
    );
  };
  return (
    <g>
      {camera.tilted && <path class="stack5-rim" d={pathOf(extruded(frame, camera.thickness))} />}
      <path class="stack5-frame" d={pathOf(frame)} />
      <path class="stack5-cells" d={cells.join("")} transform={lying(camera, [0, 0], 0)} />
      {range(width).map((file) => label([file, -0.73], nameOf([file, 0]).slice(0, 1)))}
      {range(height).map((rank) => label([-0.74, rank], `${rank + 1}`))}
    </g>
  );
}

export function Tiles({ camera, scene, ceiling }: { camera: Camera; scene: Scene; ceiling: number }) {
  const { tiles } = scene;
  const before = useRef(tiles.length);
  const fresh = useMemo(() => {
    const grown = tiles.length > before.current && tiles.length <= before.current + 2;
    before.current = tiles.length;
    return grown ? tiles.length - 1 : -1;
  }, [tiles.length]);

  const drawn = useMemo(() => new Map<string, Parts>(), [camera]);
  const parts = tiles.map((tile, index) => {
    const last = scene.show_last && index === tiles.length - 1;
    const key = `${moveOf(tile)} ${tile[2]}`;
    const look = `${key} ${last} ${index === fresh}`;
    const made = drawn.get(look) ?? partsOf(camera, tile, key, last, index === fresh);
    drawn.set(look, made);
    return made;
  });
  // Seen from above, a higher level hides a lower one, and a face hides any side on its own level.
  return range(ceiling).map((below) => {
    const level = parts.filter(({ level }) => level === below + 1);
    const shadow = camera.tilted ? camera.thickness + 3 : 10 + 4 * Math.min(below, 4);
    return (
      <g key={below} class={`stack5-level-${Math.min(below + 1, 5)}`}>
        <g class="stack5-shadows" transform={`translate(${shadow / (camera.tilted ? 8 : 3)} ${shadow})`}>
          {level.map(({ shadow }) => shadow)}
        </g>
        <g>{level.map(({ side }) => side)}</g>
        <g>{level.map(({ face }) => face)}</g>
      </g>
    );
  });
}

type Parts = ReturnType<typeof partsOf>;

function partsOf(camera: Camera, tile: Tile, key: string, last: boolean, drop: boolean) {
  const [cross, ring, level] = tile;
  const face = outline(camera, slabOf(tile));
  // Chromium keeps a record of each transformed shape for every frame, and is slow to free those.
  const placed = (spot: Spot) =>
    camera.tilted ? { transform: lying(camera, spot, level) } : { at: camera.at(spot, level) };
  return {
    level,
    shadow: <path key={key} d={pathOf(face)} />,
    side: (
      <path key={key} class={classes("side", drop && "drop")} d={pathOf(extruded(face, camera.thickness))} />
    ),
    face: (
      <g key={key} class={classes("tile", drop && "drop")}>
        <path class={classes("face", last && "last")} d={pathOf(face)} />
        <Glyph side="cross" {...placed(cross)} />
        <Glyph side="ring" {...placed(ring)} />
        <HeightNumber camera={camera} spot={cross} level={level} />
        <HeightNumber camera={camera} spot={ring} level={level} />
      </g>
    ),
  };
}

export function HeightNumber({ camera, spot, level }: { camera: Camera; spot: Spot; level: number }) {
  const [x, y] = camera.at([spot[0] + 0.32, spot[1] - 0.29], level);
  return level < 2 ? null : (
    <text class="stack5-height" x={x} y={y}>
      {level}
    </text>
  );
}
