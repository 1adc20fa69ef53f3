// The only file that touches the anywidget model.
import type { RenderProps } from "@anywidget/types";
import { h, render } from "preact";
import { App } from "./app";
import { type Intent, Outbox } from "./outbox";
import type { Action, Snapshot } from "./snapshot";

interface Traits {
  _snapshot: Snapshot;
  _intents: Intent[];
}

function mount({ model, el }: RenderProps<Traits>): () => void {
  const outbox = new Outbox(`s5-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`);
  let removed = false;

  function send(action: Action): boolean {
    const intents = outbox.add(action, model.get("_intents") ?? [], model.get("_snapshot"));
    if (!intents) return false;
    try {
      model.set("_intents", intents);
      model.save_changes();
    } catch {
      // The kernel is gone. The intent stays unacknowledged, which is what the view reports.
    }
    queueMicrotask(draw); // not at once: effects send too, and a draw would run them again
    return true;
  }

  function draw(): void {
    if (removed) return;
    const snapshot = model.get("_snapshot");
    render(h(App, { snapshot, send, view: outbox.view, waiting: outbox.waiting(snapshot) }), el);
  }

  el.classList.add("stack5-host");
  model.on("change:_snapshot", draw);
  draw();
  return () => {
    removed = true;
    model.off("change:_snapshot", draw);
    render(null, el);
  };
}

export default { render: mount };
