// The page: a splash until Python runs in its worker, and then the same view as in a notebook.
import { deviceLanguage } from "../src/language";
import { mount } from "../src/mount";
import { components } from "../src/panel/components";
import type { Snapshot } from "../src/snapshot";
import { hasWrongScriptType, keepOffline } from "./cache";
import { keepPlace, noteLeaving, wasJustReloaded } from "./history";
import type { Build, StorageProblem, ToPage, ToWorker } from "./messages";

const byId = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;
const build: Build = JSON.parse(byId("build").textContent ?? "");
const base = location.href.replace(/[?#].*/, "").replace(/[^/]*$/, "");
const reloaded = wasJustReloaded();

const state = {
  lang: deviceLanguage(build.words),
  offline: false,
  wrongScriptType: false,
  problem: null as StorageProblem | null,
};
const word = (key: string) => build.words[state.lang]?.[key] ?? key;

/** The rest shows when the worker compiles Pyodide. */
function isRecentEnough(): boolean {
  const needed = ["WebAssembly", "Worker", "DecompressionStream", "BroadcastChannel"];
  return needed.every((name) => name in window) && CSS.supports("color", "color-mix(in srgb, red, red)");
}

function stop(reason: string, detail = ""): void {
  byId("splash").hidden = false;
  byId("board").hidden = byId("progress").hidden = true;
  byId("status").textContent = word(reason);
  byId("status").title = detail;
  Object.assign(byId("again"), {
    hidden: reason === "too_old" || reason === "from_file",
    textContent: word("again"),
    onclick: () => location.reload(),
  });
}

/** All that is around the board. */
function drawFrame(): void {
  const link = (textContent: string, href: string) =>
    Object.assign(document.createElement("a"), { href, target: "_blank", textContent });
  const kits = document.createElement("span");
  kits.append(word("kit"));
  for (const [paper, path] of Object.entries(build.kits[state.lang] ?? {}))
    kits.append(" ", link(paper, path));
  document.documentElement.lang = state.lang;
  document.documentElement.toggleAttribute("data-offline", state.offline);
  Object.assign(byId("storage"), {
    hidden: !state.problem,
    textContent: state.problem ? word(state.problem) : "",
  });
  document
    .querySelector("footer")
    ?.replaceChildren(
      state.offline ? word("offline") : "",
      state.wrongScriptType ? word("wrong_script_type") : "",
      build.notebooks ? link(word("notebooks"), "lab/lab/index.html?path=01-play.ipynb") : "",
      kits,
      link(word("licences"), build.licences),
    );
}

function update(news: Partial<typeof state>): void {
  const before = JSON.stringify(state);
  if (JSON.stringify(Object.assign(state, news)) !== before) drawFrame();
}

async function stayOffline(): Promise<void> {
  try {
    update({ offline: await keepOffline(base, build.files), wrongScriptType: false });
  } catch {
    update({ offline: false, wrongScriptType: await hasWrongScriptType(base) });
  }
}

let hasAskedToPersist = false;

/** Asks the browser not to clear our storage when it is short of room. Firefox asks the user, so only once. */
function askToPersist(): void {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** From a copy of its script: a browser refuses a worker that the host does not send as JavaScript. */
async function startWorker(): Promise<void> {
  const response = await fetch(build.worker);
  if (!response.ok) throw new Error(`${build.worker}: ${response.status}`);
  const script = new Blob([await response.text()], { type: "text/javascript" });
  // Firefox 113 has all else that we need. It knows no module workers, and so never reads this option.
  let knowsModules = false;
  const worker = new Worker(URL.createObjectURL(script), {
    get type(): WorkerType {
      knowsModules = true;
      return "module";
    },
  });
  if (knowsModules) run(worker);
  else stop("too_old");
}

/** What the view needs of an anywidget model. */
function modelFor(send: (message: ToWorker) => void) {
  const traits: Record<string, unknown> = { _intents: [] };
  let redraw = () => {};
  return {
    get: (name: string) => traits[name],
    set(name: string, value: unknown) {
      traits[name] = value;
      if (name === "_snapshot") redraw();
    },
    save_changes: () => send({ kind: "intents", json: JSON.stringify(traits._intents) }),
    on(_: string, listener: () => void) {
      redraw = listener;
    },
    off() {},
  };
}

/** Changes when something else comes to the top of an upright screen. */
function screenOf({ mode, panel }: Snapshot): string {
  return mode === "play" && panel.some(({ kind }) => kind === "form") ? "new game" : mode;
}

function run(worker: Worker): void {
  const send = (message: ToWorker) => worker.postMessage(message);
  const model = modelFor(send);

  function show(snapshot: Snapshot): void {
    const before = model.get("_snapshot") as Snapshot | undefined;
    update({ lang: snapshot.lang });
    model.set("_snapshot", snapshot);
    if (before && screenOf(before) !== screenOf(snapshot)) scrollTo(0, 0);
    if (before) return;
    byId("splash").hidden = true;
    mount({ model, el: byId("board") } as never, components);
    drawFrame();
    stayOffline();
    // JupyterLite removes every service worker of the host when it first starts.
    document.addEventListener("visibilitychange", stayOffline);
  }

  worker.onerror = (error) => stop(model.get("_snapshot") ? "failed" : "not_loaded", error.message);
  worker.onmessage = ({ data }: MessageEvent<ToPage>) => {
    if (data.kind === "progress") byId<HTMLProgressElement>("progress").value = data.share;
    if (data.kind === "snapshot") show(JSON.parse(data.json));
    if (data.kind === "failure") stop(data.failure, data.detail);
    if (data.kind === "stored") askToPersist();
    if (data.kind === "saved") {
      update({ problem: data.problem });
      if (data.bookmark) keepPlace(data.bookmark, data.returned);
    }
  };
  addEventListener("hashchange", ({ newURL }) => {
    const link = new URL(newURL).hash.slice(1);
    if (link) send({ kind: "link", link });
  });
  addEventListener("popstate", ({ state }) => state && send({ kind: "return", bookmark: state }));
  byId("progress").hidden = false;
  send({
    kind: "start",
    base,
    payloads: build.payloads,
    lang: state.lang,
    link: location.hash.slice(1),
    bookmark: history.state,
    reloaded,
  });
}

addEventListener("pagehide", noteLeaving);
byId("status").textContent = word("loading");
if (location.protocol === "file:") stop("from_file");
else if (isRecentEnough()) startWorker().catch((error) => stop("not_loaded", `${error}`));
else stop("too_old");
