// The view of a plot that follows a board: a picture from Python, or why there is none.
import type { RenderProps } from "@anywidget/types";

interface Traits {
  value: DataView<ArrayBuffer>;
  error: string;
  _width: number;
  _busy: boolean;
}

const POLL_MS = 1000;

function render({ model, el }: RenderProps<Traits>): () => void {
  const picture = Object.assign(new Image(), { className: "stack5-plot", alt: "Plot" });
  const failure = Object.assign(document.createElement("p"), { role: "alert" });
  picture.style.cssText = `width:${model.get("_width")}px;max-width:100%`;
  failure.style.cssText = `max-width:${model.get("_width")}px;color:var(--jp-ui-font-color1,inherit)`;
  el.style.minWidth = "0";

  function draw(): void {
    URL.revokeObjectURL(picture.src);
    failure.textContent = model.get("error");
    picture.src = URL.createObjectURL(new Blob([model.get("value")], { type: "image/png" }));
    el.replaceChildren(failure.textContent ? failure : picture);
  }

  // Some hosts drop updates from threads, so ask while Python draws.
  const timer = setInterval(() => model.get("_busy") && model.send("poll"), POLL_MS);
  model.on("change:value", draw);
  model.on("change:error", draw);
  model.send("opened");
  draw();
  return () => {
    clearInterval(timer);
    model.off("change:value", draw);
    model.off("change:error", draw);
    URL.revokeObjectURL(picture.src);
    try {
      model.send("closed");
    } catch {
      // The kernel is gone.
    }
  };
}

export default { render };
