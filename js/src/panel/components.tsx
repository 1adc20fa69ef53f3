// What draws each kind of block, but for a room's `boards`, which the static page has no use for.
import { type Components, classes } from "../context";
import { Buttons, Dots, Meter, Players } from "./controls";
import { Copy, LinkButton, QrCode, Upload } from "./files";
import { Form } from "./form";
import { EvaluationGraph } from "./graph";
import { Moves } from "./moves";
import { Rows } from "./rows";
import { Steps } from "./steps";
import { Table } from "./table";

export const components: Omit<Components, "boards"> = {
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
