// Brings the articles of a page to life: the same view as in a notebook, with an `Article` in Python's place.
import { h, render } from "preact";
import { App } from "../src/app";
import { EvaluationGraph } from "../src/panel/graph";
import { Moves } from "../src/panel/moves";
import { Steps } from "../src/panel/steps";
import type { Action } from "../src/snapshot";
import { Article } from "./article";
import { Diagrams } from "./diagrams";

const SWIPE_PIXELS = 40;
const components = { moves: Moves, steps: Steps, graph: EvaluationGraph };
const div = (className: string) => Object.assign(document.createElement("div"), { className });

function wake(holder: Element): void {
  const article = new Article(JSON.parse(holder.querySelector("script")?.textContent ?? ""));
  const el = div("stack5-host");
  const view = `s5-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  const draw = () =>
    render(h(App, { snapshot: article.snapshot(), send, view, waiting: [], components }), el);

  function send(action: Action): boolean {
    article.take(action);
    draw();
    return true;
  }

  holder.prepend(el);
  draw();
  onSwipe(el, (by) => send({ do: "step", by }));
  if (article.data.diagrams) render(h(Diagrams, { article }), holder.appendChild(div("stack5-diagrams")));
  holder.classList.add("stack5-awake"); // only now, so that the picture stays if this browser is too old
}

/** A finger across the flat board steps. On the tilted one it turns the board. */
function onSwipe(el: HTMLElement, step: (by: number) => void): void {
  let start: number | null = null;
  el.addEventListener("pointerdown", ({ target, pointerType, clientX }) => {
    const isOnBoard = (target as Element).closest(".stack5-board:not(.stack5-tilted)");
    start = isOnBoard && pointerType !== "mouse" ? clientX : null;
  });
  el.addEventListener("pointerup", ({ clientX }) => {
    if (start !== null && Math.abs(start - clientX) > SWIPE_PIXELS) step(Math.sign(start - clientX));
  });
}

/** In a notebook that was exported with its widgets' state, see `stack5_widget/widget/stills.py`. */
function replaceWidgets(): void {
  const scripts = (kind: string) => [
    ...document.querySelectorAll(`script[type="application/vnd.jupyter.widget-${kind}+json"]`),
  ];
  const [state] = scripts("state");
  for (const standIn of document.querySelectorAll<HTMLElement>(".stack5-stand-in[hidden]")) {
    const isOfModel = (script: Element) =>
      script.textContent?.includes(`"model_id": "${standIn.dataset.model}"`);
    const view = state && scripts("view").find(isOfModel);
    standIn.hidden = false;
    if (view) view.replaceWith(standIn);
    else if (!(state && isOfModel(state))) standIn.remove(); // in the state, it is inside an Output widget
  }
  for (const output of document.querySelectorAll<HTMLElement>(
    ".jp-OutputArea-child:has(.stack5-stand-ins)",
  )) {
    if (!output.querySelector(".stack5-stand-in")) output.style.display = "none";
  }
}

function start(): void {
  replaceWidgets();
  document.querySelectorAll(".stack5-article:not(.stack5-awake)").forEach(wake);
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
