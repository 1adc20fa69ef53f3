// What is printed on a tile: its symbols and its height.
import type { Side, Spot } from "../snapshot";
import type { Camera, Point } from "./geometry";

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

export function HeightNumber({ camera, spot, level }: { camera: Camera; spot: Spot; level: number }) {
  const [x, y] = camera.at([spot[0] + 0.32, spot[1] - 0.29], level);
  return level < 2 ? null : (
    <text class="stack5-height" x={x} y={y}>
      {level}
    </text>
  );
}
