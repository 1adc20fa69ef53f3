// The view of a device that has a seat.
import { App } from "../src/app";
import { Boards } from "../src/panel/boards";
import { components } from "../src/panel/components";
import type { Block, Snapshot } from "../src/snapshot";
import type { Line } from "./line";

/** Most breaks are over sooner, and a notice would only flicker. */
export const PATIENCE_MS = 1500;

const all = { ...components, boards: Boards };

export function Seated({ line, snapshot }: { line: Line; snapshot: Snapshot }) {
  const { waiting, outbox } = line;
  return (
    <div id="board" class="stack5-host" data-waiting={waiting.length > 0 || undefined}>
      <App
        snapshot={line.lostAt && Date.now() - line.lostAt > PATIENCE_MS ? offline(line, snapshot) : snapshot}
        view={outbox.view}
        waiting={waiting}
        send={(action) => line.send(action)}
        components={all}
      />
    </div>
  );
}

/** The snapshot with a word on the break, and its clock stopped where it was when the room was last heard. */
function offline({ goodbye, heardAt, newsAt }: Line, snapshot: Snapshot): Snapshot {
  const stopped = (block: Block): Block =>
    block.kind !== "players"
      ? block
      : {
          ...block,
          players: block.players.map((seat) =>
            seat.running
              ? { ...seat, running: false, clock: Math.max(0, (seat.clock ?? 0) - (heardAt - newsAt) / 1000) }
              : seat,
          ),
        };
  const { labels, panel } = snapshot;
  const hasClock = panel.some(
    (block) => block.kind === "players" && block.players.some((seat) => seat.running),
  );
  const lines = goodbye?.text
    ? [goodbye.text, labels.retrying]
    : [labels.offline, labels.retrying, hasClock && labels.clock];
  const text = lines.filter(Boolean).join(" ");
  return { ...snapshot, notice: { text, tone: "warning", buttons: [] }, panel: panel.map(stopped) };
}
