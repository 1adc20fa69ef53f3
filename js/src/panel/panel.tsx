// The column beside the board. Each mode lists its blocks in Python; this only draws them.
import { type FunctionComponent, h } from "preact";
import { classes } from "../context";
import type { Block, Blocks } from "../snapshot";
import { Buttons, Dots, Meter, Players } from "./controls";
import { Copy, LinkButton, QrCode, Upload } from "./files";
import { Form } from "./form";
import { EvaluationGraph } from "./graph";
import { Moves } from "./moves";
import { Rows } from "./rows";
import { Steps } from "./steps";
import { Table } from "./table";

/** Preact keeps `key` to itself. */
type Named = { id: string };

const COMPONENTS: { [Kind in keyof Blocks]: FunctionComponent<Blocks[Kind] & Named> } = {
  text: ({ text, style }) => <div class={classes("words", style)}>{text}</div>,
  players: Players,
  buttons: Buttons,
  moves: Moves,
  steps: Steps,
  rows: Rows,
  table: Table,
  form: Form,
  copy: Copy,
  link: LinkButton,
  upload: Upload,
  qr: QrCode,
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
