// The board and its tiles. They change with the scene; `overlay.tsx` has what follows the pointer.
import { useMemo, useRef } from "preact/hooks";
import { classes } from "../context";
import type { Heat, Scene, Spot, Tile } from "../snapshot";
import { moveOf, nameOf, range, stacksOf } from "./cells";
import { type Camera, extruded, FRAME, lying, outline, pathOf, slabOf } from "./geometry";
import { HeatSquare } from "./heat";
import { Glyph, HeightNumber } from "./signs";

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

interface TilesProps {
  camera: Camera;
  scene: Scene;
  ceiling: number;
  heat?: Heat | null;
}

export function Tiles({ camera, scene, ceiling, heat }: TilesProps) {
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
  const stacks = heat && stacksOf(tiles, ceiling);
  return range(ceiling + 1).map((height) => {
    const level = parts.filter(({ level }) => level === height);
    const shadow = camera.tilted ? camera.thickness + 3 : 6 + 4 * Math.min(height, 5);
    return (
      <g key={height} class={`stack5-level-${Math.min(height, 5)}`}>
        <g class="stack5-shadows" transform={`translate(${shadow / (camera.tilted ? 8 : 3)} ${shadow})`}>
          {level.map(({ shadow }) => shadow)}
        </g>
        <g>{level.map(({ side }) => side)}</g>
        <g>{level.map(({ face }) => face)}</g>
        {heat?.cells.map((cell) => {
          const stack = stacks?.get(nameOf(cell[0])) ?? [];
          return (
            stack.length === height && (
              <HeatSquare key={`${cell[0]}`} camera={camera} cell={cell} stack={stack} />
            )
          );
        })}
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
