// Python's side of the page. However long it works, the page stays alive.
import type { Start, ToPage, ToWorker } from "./messages";
import { NotLoaded } from "./payloads";
import { startPython } from "./python";
import { FOLDER, Storage } from "./storage";

/** `stack5_widget/site/host.py` */
interface PageHost {
  bookmark: string;
  receive(intents: string): void;
  follow(link: string): void;
  return_to(bookmark: string): void;
  flush(): void;
  show(): void;
}

const DOWNLOAD_SHARE = 0.85; // of the progress bar; the rest is Python's start

const tell = (message: ToPage) => postMessage(message);

function fail(error: unknown): void {
  const tooOld = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
  tell({
    kind: "failure",
    failure: error instanceof NotLoaded ? "not_loaded" : tooOld ? "too_old" : "failed",
    detail: `${error}`,
  });
}

/** Gives what takes the later messages. */
async function start({ base, payloads, ...given }: Start): Promise<(message: ToWorker) => void> {
  const python = await startPython(base, payloads, (share) =>
    tell({ kind: "progress", share: share * DOWNLOAD_SHARE }),
  );
  tell({ kind: "progress", share: (1 + DOWNLOAD_SHARE) / 2 });
  const storage = new Storage(python.FS);
  let problem = await storage.sync(() => {});
  let saving = Promise.resolve();
  let wanted = false;

  /** One at a time, and one for all the changes that came meanwhile. */
  function save(): void {
    if (wanted) return;
    wanted = true;
    saving = saving
      .then(async () => {
        let bookmark = "";
        problem = await storage.sync(() => {
          wanted = false;
          host.flush();
          bookmark = host.bookmark;
        });
        tell({ kind: "saved", bookmark: JSON.parse(bookmark), problem });
        if (!wanted) host.show();
      })
      .catch(fail);
  }

  const host = python
    .pyimport("stack5_widget.site.host")
    .PageHost?.(FOLDER, JSON.stringify(given), (json: string, unsaved: boolean) => {
      tell({ kind: "snapshot", json });
      if (unsaved) save();
    }) as PageHost;
  storage.otherTabs.onmessage = save;
  tell({ kind: "saved", bookmark: JSON.parse(host.bookmark), problem });
  return (message) => {
    if (message.kind === "intents") host.receive(message.json);
    if (message.kind === "link") host.follow(message.link);
    if (message.kind === "return") host.return_to(JSON.stringify(message.bookmark));
    // A link leaves the address once it is saved, and after a problem there may be room by now.
    if (message.kind === "link" || (problem && message.kind === "intents")) save();
  };
}

let started: ReturnType<typeof start>;

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") started = start(data);
  started.then((take) => take(data)).catch(fail);
};
