// Python's side of the page. However long it works, the page stays alive.
import { FOLDER, Folder } from "./folder";
import type { Start, ToPage, ToWorker } from "./messages";
import { NotLoaded } from "./payloads";
import { type Python, startPython, write } from "./python";
import { type Merge, Storage } from "./storage";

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

/** Python knows the formats, so it does the merging. */
function mergerIn(python: Python): Merge {
  return (path, base, theirs) => {
    write(python.FS, "/tmp/merge/base", base?.slice() ?? new Uint8Array());
    write(python.FS, "/tmp/merge/theirs", theirs.slice());
    const merging = python.pyimport("stack5_widget.site.merging");
    merging.merge_into?.(`${FOLDER}/${path}`, "/tmp/merge/base", "/tmp/merge/theirs");
  };
}

/** Gives what takes the later messages. */
async function start({ base, payloads, ...given }: Start): Promise<(message: ToWorker) => void> {
  const python = await startPython(base, payloads, (share) =>
    tell({ kind: "progress", share: share * DOWNLOAD_SHARE }),
  );
  tell({ kind: "progress", share: (1 + DOWNLOAD_SHARE) / 2 });
  const storage = new Storage(new Folder(python.FS), mergerIn(python));
  let problem = await storage.sync(() => {});
  let saving = Promise.resolve();
  let wanted = false;
  let savesUnderWay = 0;

  function tellPlace(bookmark: string, returned = false): void {
    const place = JSON.parse(bookmark);
    if (problem) place.push(problem); // after a reload, the place then counts for more than the storage
    tell({ kind: "saved", bookmark: place, returned, problem });
  }

  /** One at a time, and one for all the changes that came meanwhile. */
  function save(): void {
    if (wanted) return;
    wanted = true;
    savesUnderWay += 1;
    saving = saving
      .then(async () => {
        let savedPlace = "";
        problem = await storage.sync(() => {
          wanted = false;
          host.flush();
          savedPlace = host.bookmark;
        });
        savesUnderWay -= 1;
        tellPlace(wanted ? savedPlace : host.bookmark);
        if (storage.hasWritten) tell({ kind: "stored" });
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
  tellPlace(host.bookmark);
  return (message) => {
    if (message.kind === "intents") host.receive(message.json);
    if (message.kind === "link") host.follow(message.link);
    if (message.kind === "return") {
      host.return_to(JSON.stringify(message.bookmark));
      tellPlace(host.bookmark, true);
    }
    // A link leaves the address once it is saved, and after a problem there may be room by now.
    if (message.kind === "link" || (problem && message.kind === "intents")) save();
    if (message.kind === "intents" && !savesUnderWay) tellPlace(host.bookmark);
  };
}

let started: ReturnType<typeof start>;

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") started = start(data);
  started.then((take) => take(data)).catch(fail);
};
