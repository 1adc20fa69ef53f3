// A list to choose from: games, lessons, openings, or the engine's lines.
import { classes, keepsKeys, useHost } from "../context";
import type { Blocks } from "../snapshot";
import { useFollowing } from "./scroll";

const BAR_PARTS = ["for-cross", "for-draw", "for-ring"];

export function Rows({ rows, label, grow }: Blocks["rows"]) {
  const { send, preview } = useHost();
  const list = useFollowing(JSON.stringify((rows.find(({ current }) => current) ?? rows[0])?.action));
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot scroll as a flex item everywhere
    <div ref={list} class={classes("rows", grow && "grow")} role="group" aria-label={label}>
      {rows.map(({ cells: [lead, main, end], action, current, bar, preview: tiles }) => (
        <button
          key={JSON.stringify(action)}
          type="button"
          class="stack5-row"
          title={main}
          aria-current={current}
          onClick={({ detail }) => detail < 2 && send(action)}
          onPointerEnter={() => preview(tiles)}
          onFocus={() => preview(tiles)}
          onPointerLeave={() => preview([])}
          onBlur={() => preview([])}
          {...keepsKeys}
        >
          <b>{lead}</b>
          <span class="stack5-main">{main}</span>
          {bar.length > 0 && (
            <span class="stack5-bar">
              {bar.map((share, part) => (
                <span key={BAR_PARTS[part]} class={classes(BAR_PARTS[part])} style={`width:${100 * share}%`}>
                  {share >= (end ? 0.3 : 0.2) && `${Math.round(100 * share)}%`}
                </span>
              ))}
            </span>
          )}
          {end && <span>{end}</span>}
        </button>
      ))}
    </div>
  );
}
