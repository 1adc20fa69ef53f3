// The end of a game: a tune, and for a win a shower of the winner's symbols.
import { useEffect, useRef, useState } from "preact/hooks";
import { useHost } from "../context";
import type { Snapshot } from "../snapshot";
import { play } from "../sounds";
import { range } from "./cells";

const PIECES = 36;
const SHOWER_MS = 3200;
const COLOURS = ["#ffd23f", "#ff7b54", "#5ec2ff", "#7be495", "#ff8fd8"];

/** Only for an ending that happens before the player's eyes: not after a reload, or on coming back. */
export function Cheer({ snapshot: { head, mode } }: { snapshot: Snapshot }) {
  const { view } = useHost();
  const before = useRef({ mode, ending: head.ending });
  const [showering, shower] = useState(false);
  useEffect(() => {
    const ending = before.current.mode === mode && !before.current.ending && head.ending;
    before.current = { mode, ending: head.ending };
    shower(ending === "won");
    if (!ending) return;
    play(ending, view);
    const timer = setTimeout(() => shower(false), SHOWER_MS);
    return () => clearTimeout(timer);
  }, [mode, head.ending]);
  if (!showering) return null;
  return (
    <div class="stack5-shower" aria-hidden="true">
      {range(PIECES).map((n) => (
        <span
          key={n}
          style={`left:${(n * 37) % 96}%;color:${COLOURS[n % 5]};animation-delay:${(n * 113) % 1100}ms;--spin:${(n % 7) - 3}`}
        >
          {n % 3 ? (head.side === "ring" ? "○" : "✕") : "★"}
        </span>
      ))}
    </div>
  );
}
