// The column beside the board. Each mode lists its blocks in Python; this only draws them.
import { type FunctionComponent, h } from "preact";
import { classes } from "../context";
import type { Block, Blocks } from "../snapshot";
import { Buttons, Dots, Meter, Players } from "./controls";
import { Copy, LinkButton, Upload } from "./files";
import { Form } from "./form";
import { EvaluationGraph } from "./graph";
import { Moves } from "./moves";
import { Rows } from "./rows";
import { Steps } from "./steps";

/** Preact keeps `key` to itself. */
type Named = { id: string };

const COMPONENTS: { [Kind in keyof Blocks]: FunctionComponent<Blocks[Kind] & Named> } = {
  text: ({ text, style }) => <div class={classes("words", style)}>{text}</div>,
  players: Players,
  buttons: Buttons,
  moves: Moves,
  steps: Steps,
  rows: Rows,
  form: Form,
  copy: Copy,
  link: LinkButton,
  upload: Upload,
  dots: Dots,
  meter: Meter,
  graph: EvaluationGraph,
};

export function Panel({ blocks, place }: { blocks: Block[]; place: "top" | "panel" | "below" }) {
  return (
    <div class={classes("blocks", place)}>
      {blocks.map((block) =>
        h(COMPONENTS[block.kind] as FunctionComponent<Block & Named>, { ...block, id: block.key }),
      )}
    </div>
  );
}
