// Hooks about the line to the kernel.
import { useEffect, useState } from "preact/hooks";
import { rasterised, save } from "./download";
import type { Intent } from "./outbox";
import type { Action, Snapshot } from "./snapshot";

const PATIENCE_MS = 4000;
const POLL_MS = 500;

/** True once an intent has gone unanswered for too long. */
export function useSilence(waiting: Intent[]): boolean {
  const oldest = waiting[0]?.number;
  const [overdue, setOverdue] = useState(0);
  useEffect(() => {
    if (oldest === undefined) return;
    const timer = setTimeout(() => setOverdue(oldest), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [oldest]);
  return overdue === oldest;
}

/** Some hosts drop updates from threads, so ask while Python works. It also uncovers a dead kernel. */
export function usePolling(wanted: boolean, send: (action: Action) => void): void {
  useEffect(() => {
    if (!wanted) return;
    const timer = setInterval(() => send({ do: "poll" }), POLL_MS);
    return () => clearInterval(timer);
  }, [wanted, send]);
}

/** Saves the file that this view asked for. */
export function useDownload(file: Snapshot["download"], view: string, send: (action: Action) => void): void {
  const id = file?.view === view ? file.id : null;
  useEffect(() => {
    if (id === null || !file) return;
    const bytes = Uint8Array.from(atob(file.base64), (letter) => letter.charCodeAt(0));
    if (file.rasterise) rasterised(bytes).then((png) => save(png, file.name));
    else save(new Blob([bytes]), file.name);
    send({ do: "downloaded" });
  }, [id]);
}
