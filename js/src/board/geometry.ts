// Where things land on screen, from above or tilted. A cell is 100 units, and y points down.
import type { Scene, Spot, Tile } from "../snapshot";

export type Point = readonly [x: number, y: number];
type Matrix = readonly [a: number, b: number, c: number, d: number];

/** Well off 45 degrees, where a cross reads as a plus. */
export const DEFAULT_TURN = -18;
const SQUASH = 0.68;

export interface Camera {
  tilted: boolean;
  /** Left, top, width and height of the picture: as high in both views, so that nothing jumps. */
  box: readonly [number, number, number, number];
  /** Maps lengths on the board's plane to the screen. */
  matrix: Matrix;
  thickness: number;
  at(spot: Spot, level: number): Point;
}

export const FRAME = { left: -1, bottom: -1, beyond: -0.2 };

export function cameraFor(scene: Scene, turn: number | null): Camera {
  const overhangs = scene.ghosts.flatMap((ghost) => [ghost[0], ghost[1]]);
  const left = Math.min(FRAME.left, ...overhangs.map(([file]) => file - 0.55));
  const bottom = Math.min(FRAME.bottom, ...overhangs.map(([, rank]) => rank - 0.55));
  const right = Math.max(scene.width + FRAME.beyond, ...overhangs.map(([file]) => file + 0.55));
  const top = Math.max(scene.height + FRAME.beyond, ...overhangs.map(([, rank]) => rank + 0.55));
  const [width, height] = [100 * (right - left), 100 * (top - bottom)];

  const room = turn === null ? width : Math.max(width, height); // a tall board needs it to turn

  let matrix: Matrix = [1, 0, 0, 1];
  let thickness = 6;
  let lift = (level: number) => 4 * Math.min(level, 5); // capped, so that no tower hides a cell
  if (turn !== null) {
    const [cos, sin] = [Math.cos((turn * Math.PI) / 180), Math.sin((turn * Math.PI) / 180)];
    const tower = 27 * Math.max(2, ...scene.tiles.map(([, , level]) => level));
    const across = width * Math.abs(cos) + height * Math.abs(sin);
    const deep = SQUASH * (width * Math.abs(sin) + height * Math.abs(cos)) + tower + 54;
    const zoom = Math.min(room / across, height / deep);
    matrix = [zoom * cos, zoom * SQUASH * sin, -zoom * sin, zoom * SQUASH * cos];
    thickness = 27 * zoom;
    lift = (level) => level * thickness - (zoom * (tower - 27)) / 2;
  }
  return {
    tilted: turn !== null,
    box: [-room / 2, -height / 2, room, height],
    matrix,
    thickness,
    at([file, rank], level) {
      const [x, y] = apply(matrix, [100 * (file - (left + right) / 2), 100 * ((bottom + top) / 2 - rank)]);
      return [x, y - lift(level)];
    },
  };
}

function apply([a, b, c, d]: Matrix, [x, y]: Point): Point {
  return [a * x + c * y, b * x + d * y];
}

/** An SVG transform that lays its content flat on the board, centred on `spot`. */
export function lying(camera: Camera, spot: Spot, level: number): string {
  return `matrix(${[...camera.matrix, ...camera.at(spot, level)].map((n) => +n.toFixed(3)).join(" ")})`;
}

export interface Slab {
  centre: Spot;
  length: number;
  breadth: number;
  radians: number;
  corner: number;
  level: number;
}

/** A rounded bar from one cell to another, reaching `breadth / 2` beyond each. */
export function slabOf([[f1, r1], [f2, r2], level]: Tile, breadth = 89, corner = 13): Slab {
  const length = 100 * Math.hypot(f2 - f1, r2 - r1) + breadth;
  const radians = Math.atan2(r1 - r2, f2 - f1);
  return { centre: [(f1 + f2) / 2, (r1 + r2) / 2], length, breadth, radians, corner, level };
}

/** The slab's top face on screen, clockwise. */
export function outline(camera: Camera, { centre, length, breadth, radians, corner, level }: Slab): Point[] {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  const [x0, y0] = camera.at(centre, level);
  const points: Point[] = [];
  const steps = corner > 20 ? 8 : 4;
  for (let quarter = 0; quarter < 4; quarter++) {
    const cornerX = (quarter % 3 ? -1 : 1) * (length / 2 - corner);
    const cornerY = (quarter < 2 ? 1 : -1) * (breadth / 2 - corner);
    for (let step = 0; step <= steps; step++) {
      const angle = ((quarter + step / steps) * Math.PI) / 2;
      const [x, y] = [cornerX + corner * Math.cos(angle), cornerY + corner * Math.sin(angle)];
      const [dx, dy] = apply(camera.matrix, [x * cos - y * sin, x * sin + y * cos]);
      points.push([x0 + dx, y0 + dy]);
    }
  }
  return points;
}

/** The silhouette of a clockwise convex face pulled down by `depth`: a tile with its sides. */
export function extruded(face: readonly Point[], depth: number): Point[] {
  return face.flatMap((from, index) => {
    const to = face[(index + 1) % face.length] ?? from;
    const down = to[0] < from[0] ? depth : 0;
    return [from, to].map(([x, y]): Point => [x, y + down]);
  });
}

export function arrowOutline([x1, y1]: Point, [x2, y2]: Point): Point[] {
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
  const neck = length - 42;
  const half: Point[] = [
    [10, 7],
    [neck, 7],
    [neck, 24],
  ];
  const shape: Point[] = [...half, [length, 0], ...half.map(([x, y]): Point => [x, -y]).reverse()];
  return shape.map(([along, aside]) => [x1 + along * dx - aside * dy, y1 + along * dy + aside * dx]);
}

export const pathOf = (points: readonly Point[]): string =>
  `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}Z`;
