// A program's numbers on the cells, as `picture/shapes.py` draws them, and their legend.
import type { Heat, HeatCell } from "../snapshot";
import type { Layer } from "./cells";
import { type Camera, lying } from "./geometry";
import { Glyph, HeightNumber } from "./signs";

/** On a tile, the symbol moves down for the value, and gets a white ground. Words stay upright when tilted. */
export function HeatSquare({ camera, cell, stack }: { camera: Camera; cell: HeatCell; stack: Layer[] }) {
  const [spot, text, colour, ink] = cell;
  const [level, side] = [stack.length, stack.at(-1)?.side];
  const [x, y] = camera.at(spot, level);
  const zoom = Math.sqrt(camera.matrix[0] * camera.matrix[3] - camera.matrix[1] * camera.matrix[2]);
  return (
    <g class="stack5-heat">
      <rect
        x={-40}
        y={-40}
        width={80}
        height={80}
        rx={10}
        fill={colour}
        transform={lying(camera, spot, level)}
      />
      <g transform={`translate(${x} ${y}) scale(${zoom})`}>
        {side && <circle cy={14} r={24} fill="#fff" />}
        {side && <Glyph side={side} transform="matrix(.68 0 0 .68 0 14)" />}
        <text y={side ? -24 : 0} fill={ink} font-size={Math.min(29, 135 / text.length)}>
          {text}
        </text>
      </g>
      <HeightNumber camera={camera} spot={spot} level={level} />
    </g>
  );
}

export function Legend({ low, high, scale }: Heat) {
  return (
    <div class="stack5-legend">
      {low}
      <span style={`background:linear-gradient(90deg,${scale})`} />
      {high}
    </div>
  );
}
