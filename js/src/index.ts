// The only file that touches the anywidget model.
import type { RenderProps } from "@anywidget/types";
import { h, render } from "preact";
import { App } from "./app";
import { type Intent, Outbox } from "./outbox";
import type { Action, Snapshot } from "./snapshot";
import { say } from "./words";

interface Traits {
  _snapshot: Snapshot;
  _intents: Intent[];
}

/** An answer usually comes sooner than this, and drawing the wait for it would only delay it. */
const ANSWER_MS = 60;

function mount({ model, el }: RenderProps<Traits>): () => void {
  const outbox = new Outbox(`s5-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`);
  let [timer, frame] = [0, 0];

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
    try {
      model.set("_intents", outbox.trait(model.get("_intents") ?? [], model.get("_snapshot")));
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
      render(h(App, { snapshot, send, view: outbox.view, waiting }), el);
    } catch (error) {
      render(h("p", { role: "alert" }, `${say(snapshot, "too_old")} (${error})`), el);
    }
  }

  el.classList.add("stack5-host");
  model.on("change:_snapshot", draw);
  draw();
  return () => {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    if (frame) post();
    model.off("change:_snapshot", draw);
    render(null, el);
  };
}

export default { render: mount };
