// One side's time. Python keeps it; this only counts down between two snapshots.
import { useEffect, useMemo, useState } from "preact/hooks";
import { classes, useHost } from "../context";
import { clockText } from "./time";

const TICK_MS = 100;
const ASK_MS = 1000;
const LOW_SECONDS = 10;

export function Clock({ seconds, running }: { seconds: number; running: boolean }) {
  const { silent, poll } = useHost();
  const counts = running && !silent;
  const heard = useMemo(() => performance.now(), [seconds, counts]);
  const [, redraw] = useState({});
  useEffect(() => {
    if (!counts) return;
    // After a reload the snapshot is an old one. Asking again also uncovers a dead kernel.
    poll();
    const timers = [setInterval(() => redraw({}), TICK_MS), setInterval(poll, ASK_MS)];
    return () => timers.forEach(clearInterval);
  }, [counts]);
  const left = Math.max(0, seconds - (counts ? (performance.now() - heard) / 1000 : 0));
  const low = left < LOW_SECONDS && (counts || !left);
  return (
    <span class={classes("clock", counts && "running", low && "low")} role="timer">
      {clockText(left)}
    </span>
  );
}
