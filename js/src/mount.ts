// The only file that touches the anywidget model.
import type { RenderProps } from "@anywidget/types";
import { h, render } from "preact";
import { App } from "./app";
import type { Host } from "./context";
import { type Intent, Outbox } from "./outbox";
import type { Action, Snapshot } from "./snapshot";
import { say } from "./words";

export interface Traits {
  _snapshot: Snapshot;
  _intents: Intent[];
  /** The cell in hand, with a random number that makes each write a change. */
  _hand: [cell: string, count: number];
  _seen: number;
}

/** An answer usually comes sooner than this, and drawing the wait for it would only delay it. */
const ANSWER_MS = 60;

const isInMarimo = (el: Element) => (el.getRootNode() as ShadowRoot).host?.localName.startsWith("marimo");

/** Draws a model's board with these `components`, until the function that it returns is called. */
export function mount({ model, el }: RenderProps<Traits>, components: Host["components"]): () => void {
  const outbox = new Outbox(`s5-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`);
  let [timer, frame] = [0, 0];
  let seen = model.get("_snapshot");

  function send(action: Action): boolean {
    if (!outbox.add(action, model.get("_intents") ?? [], model.get("_snapshot"))) return false;
    el.toggleAttribute("data-waiting", true);
    if (action.do === "lay") {
      // The tile lands first: a kernel that is set to work takes the processor from that frame.
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => {
        draw();
        frame = 0;
        setTimeout(post);
      });
    } else {
      post();
      timer ||= window.setTimeout(draw, ANSWER_MS);
    }
    return true;
  }

  function post(): void {
    write("_intents", outbox.trait(model.get("_intents") ?? [], model.get("_snapshot")));
  }

  function tellHand(cell: string): void {
    write("_hand", [cell, Math.random()]);
  }

  function write<Name extends keyof Traits>(name: Name, value: Traits[Name]): void {
    try {
      model.set(name, value);
      model.save_changes();
    } catch {
      // The kernel is gone. The intent stays unacknowledged, which is what the view reports.
    }
  }

  function draw(): void {
    clearTimeout(timer);
    timer = 0;
    const snapshot = model.get("_snapshot");
    const waiting = outbox.waiting(snapshot);
    el.toggleAttribute("data-waiting", waiting.length > 0);
    try {
      render(h(App, { snapshot, send, view: outbox.view, waiting, components, tellHand }), el);
    } catch (error) {
      render(h("p", { role: "alert" }, `${say(snapshot, "too_old")} (${error})`), el);
    }
  }

  function receive(): void {
    const before = seen;
    seen = model.get("_snapshot");
    draw();
    // marimo runs cells only when a view writes. An answer to an intent has had its write.
    const isNews = seen.revision !== before.revision || seen.hand?.[1] !== before.hand?.[1];
    const isAnswer = seen.acknowledged[outbox.view] !== before.acknowledged[outbox.view];
    if (isNews && !isAnswer && isInMarimo(el)) write("_seen", Math.random());
  }

  el.classList.add("stack5-host");
  model.on("change:_snapshot", receive);
  draw();
  return () => {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    if (frame) post();
    model.off("change:_snapshot", receive);
    render(null, el);
  };
}
