// Crosses' winning chance over the game. Clicking it goes to that move.
import { classes, keepsKeys, useHost } from "../context";
import type { Blocks } from "../snapshot";
import { MARK_STYLES } from "./moves";

const [WIDTH, HEIGHT, MARGIN] = [540, 96, 8];

export function EvaluationGraph({ points, turn, ply }: Blocks["graph"]) {
  const { say, send } = useHost();
  const last = points.length - 1;
  const x = (index: number) => MARGIN + ((WIDTH - 2 * MARGIN) * index) / Math.max(last, 1);
  const y = (chance: number) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - chance);
  const curve = points.map(([chance], index) => `${x(index)},${y(chance)}`).join(" ");
  const area = `${x(0)},${y(0.5)} ${curve} ${x(last)},${y(0.5)}`;
  const marks = points.flatMap(([chance, mark], index) => (mark ? [{ chance, mark, index }] : []));

  function seek(event: MouseEvent): void {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const share = (((event.clientX - box.left) / box.width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    send({ do: "main", ply: Math.max(0, Math.min(last, Math.round(share * last))) });
  }

  // Each half is a nested picture, which clips the area without any id.
  const half = (top: number, side: string) => (
    <svg y={top} height={HEIGHT / 2} viewBox={`0 ${top} ${WIDTH} ${HEIGHT / 2}`} aria-hidden="true">
      <polygon class={classes(side)} points={area} />
    </svg>
  );
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the app's arrow keys step through the game
    <div
      class="stack5-graph"
      role="slider"
      tabIndex={0}
      aria-label={say("graph")}
      aria-valuemin={0}
      aria-valuemax={last}
      aria-valuenow={ply}
      onClick={seek}
      {...keepsKeys}
    >
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        {half(0, "for-cross")}
        {half(HEIGHT / 2, "for-ring")}
        <path class="stack5-axis" d={`M0 ${y(0.5)}H${WIDTH}`} />
        <text x={MARGIN} y={17}>
          {say("ahead.cross")}
        </text>
        <text x={MARGIN} y={HEIGHT - 8}>
          {say("ahead.ring")}
        </text>
        <polyline points={curve} />
        <path class="stack5-now" d={`M${x(ply)} 0V${HEIGHT}`} />
        {marks.map(({ chance, mark, index }) => (
          <circle key={index} class={classes(MARK_STYLES[mark])} cx={x(index)} cy={y(chance)} r={4.5} />
        ))}
        {turn !== null && <circle class="stack5-turn" cx={x(turn)} cy={y(points[turn]?.[0] ?? 0.5)} r={9} />}
      </svg>
    </div>
  );
}
