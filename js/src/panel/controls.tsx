// Buttons, and the small signs beside the board.
import type { ComponentChildren } from "preact";
import { Glyph } from "../board/signs";
import { classes, keepsKeys, useHost } from "../context";
import type { Blocks, Button, Side } from "../snapshot";
import { Clock } from "./clock";

interface PushProps {
  label: ComponentChildren;
  onPush(): void;
  /** What a screen reader says when the label is only a sign. */
  name?: string;
  hint?: string;
  enabled?: boolean;
  primary?: boolean;
  pressed?: boolean | null;
  shortcut?: string;
  repeats?: boolean;
}

let lastClicked: EventTarget | null = null;

/** The second half of a double click counts only on a button that `repeats`, and has not just moved there. */
function isMeant({ detail, currentTarget }: MouseEvent, repeats: boolean): boolean {
  if (detail > 1) return repeats && currentTarget === lastClicked;
  lastClicked = currentTarget;
  return true;
}

/** Never truly disabled, because that would drop the focus into the notebook. */
export function Push({
  label,
  onPush,
  name,
  hint,
  enabled = true,
  primary,
  pressed,
  shortcut,
  repeats = false,
}: PushProps) {
  return (
    <button
      type="button"
      class={classes("button", primary && "primary")}
      title={hint || name}
      aria-label={name}
      aria-disabled={!enabled}
      aria-keyshortcuts={shortcut || undefined}
      aria-pressed={pressed ?? undefined}
      onClick={(event) => isMeant(event, repeats) && enabled && onPush()}
      {...keepsKeys}
    >
      {label}
    </button>
  );
}

export function ActionButton({ action, ...look }: Button) {
  const { send } = useHost();
  return <Push {...look} onPush={() => send(action)} />;
}

export function Buttons({ buttons, look }: Blocks["buttons"]) {
  return (
    <div class={classes("buttons", look)}>
      {buttons.map((button, index) => (
        <ActionButton key={`${button.action.do} ${index}`} {...button} />
      ))}
    </div>
  );
}

export function SideChip({ side }: { side: Side }) {
  const { say } = useHost();
  return (
    <svg class="stack5-chip" viewBox="-38 -38 76 76" role="img" aria-label={say(side)}>
      <Glyph side={side} />
    </svg>
  );
}

export function Meter({ label, share }: Blocks["meter"]) {
  return (
    <div class="stack5-meter">
      <span>{label}</span>
      <span class="stack5-track">
        <span style={`width:${100 * share}%`} />
      </span>
    </div>
  );
}

export function Players({ players, supply, share }: Blocks["players"]) {
  return (
    <div class="stack5-players">
      {players.map(({ side, name, active, score, clock, running }) => (
        <div key={side} class={classes("player", active && "active")}>
          <SideChip side={side} />
          <span>{name}</span>
          {score && <b class="stack5-score">{score}</b>}
          {clock !== null && <Clock seconds={clock} running={running} />}
        </div>
      ))}
      {supply && <Meter label={supply} share={share} />}
    </div>
  );
}

export function Dots({ dots }: Blocks["dots"]) {
  const { send } = useHost();
  return (
    <div class="stack5-dots">
      {dots.map(({ label, action, done, current }, index) => (
        <button
          key={JSON.stringify(action)}
          type="button"
          class={classes("dot", done && "done")}
          aria-label={label}
          aria-current={current}
          onClick={() => send(action)}
          {...keepsKeys}
        >
          {done ? "✓" : index + 1}
        </button>
      ))}
    </div>
  );
}
