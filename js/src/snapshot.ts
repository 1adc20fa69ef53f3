// What Python sends, as typed in `stack5_widget/modes/view/snapshot.py`.

export type Side = "cross" | "ring";
export type Tone = "info" | "good" | "bad" | "warning";
/** How a game has ended for whoever sits at the board. */
export type Ending = "won" | "lost" | "drawn";
/** File and rank, from 0. */
export type Spot = readonly [number, number];
export type Tile = readonly [cross: Spot, ring: Spot, level: number];
export type Action = { do: string; [argument: string]: string | number | boolean };

export interface Scene {
  width: number;
  height: number;
  tiles: Tile[];
  lines: Spot[][];
  losing_lines: Spot[][];
  arrows: [start: Spot, end: Spot, colour: string][];
  marks: [cell: Spot, colour: string][];
  ghosts: Tile[];
  show_last: boolean;
}

export interface BoardState {
  scene: Scene;
  /** Shown one after another before `scene`, once for each value of `showing`. */
  frames: Scene[];
  showing: number;
  /** Two cells make a tile, two cells make an arrow, or each cell is sent as it is tapped. */
  input: "lay" | "draw" | "tap";
  mover: Side;
  /** Separated by spaces: hosts walk through every item of a list on its way here. */
  legal: string;
  picked: string[];
  /** Whether a right-drag draws, and the arrow keys step through the game even on the board. */
  studying: boolean;
  /** Sent when the first cell of a tile is picked. */
  pickup: Action | null;
  /** A tile that was laid, and that Python may yet refuse. */
  held: Tile[];
}

export interface Button {
  label: string;
  action: Action;
  enabled: boolean;
  primary: boolean;
  pressed: boolean | null;
  hint: string;
  /** Keys that press it, as in `aria-keyshortcuts`. Control stands for Command too. */
  shortcut: string;
  /** Whether a double click counts twice. */
  repeats: boolean;
}

export interface Field {
  name: string;
  label: string;
  kind: "text" | "area" | "select" | "check";
  value: string | boolean;
  options: [value: string, label: string][];
  /** Where an error is, from 1. The caret goes there once for each `reading`. */
  caret: [line: number, column: number, reading: number] | null;
}

export interface MoveItem {
  id: number;
  ply: number;
  text: string;
  mark: string;
  comment: string;
  variations: MoveItem[][];
}

export interface Row {
  cells: string[];
  action: Action;
  current: boolean;
  preview: Tile[];
  /** Shares of crosses, draws and rings. */
  bar: number[];
}

export interface Seat {
  side: Side;
  name: string;
  active: boolean;
  score: string;
  /** The seconds left when the snapshot was made. */
  clock: number | null;
  running: boolean;
}

export interface SmallBoard {
  width: number;
  height: number;
  /** Separated by spaces, as `legal` is. */
  moves: string;
  lines: Spot[][];
  players: Seat[];
  label: string;
  action: Action;
}

/** `heat` runs from 0, where all went well, to 1. */
export type Cell = string | Button[] | { text: string; heat: number | null; hint: string };

export interface Blocks {
  text: { text: string; style: "plain" | "muted" | "heading" | "code" };
  players: { players: Seat[]; supply: string; share: number };
  buttons: { buttons: Button[]; look: "plain" | "tabs" | "quiet" };
  moves: { moves: MoveItem[]; current: number; comment: string };
  steps: { ply: number; last: number; autoplay: boolean };
  rows: { rows: Row[]; label: string; grow: boolean };
  /** `words` numbers the columns of names or sentences, which may wrap. */
  table: { label: string; head: Cell[]; rows: Cell[][]; words: number[] };
  /** With no `submit`, each field is sent as it changes. */
  form: { fields: Field[]; action: Action; submit: string; cancel: Button | null };
  copy: { label: string; text: string };
  /** `address` may be relative to the page. */
  link: { label: string; address: string };
  /** Files can also be dropped on the view. */
  upload: { label: string; many: boolean };
  /** `path` has the dark dots as strokes, in a square of `side` dots. */
  qr: { label: string; side: number; path: string };
  dots: { dots: { label: string; action: Action; done: boolean; current: boolean }[] };
  meter: { label: string; share: number };
  /** Crosses' winning chance at each ply from 0, and the mark of the move that led there. `turn` is the turning point. */
  graph: { points: [chance: number, mark: string][]; turn: number | null; ply: number };
  boards: { boards: SmallBoard[] };
}

export type Block = { [Kind in keyof Blocks]: Blocks[Kind] & { kind: Kind; key: string } }[keyof Blocks];

export type HeatCell = [spot: Spot, text: string, colour: string, ink: string];

/** A program's numbers on the cells. `scale` has the legend's colours, from `low` to `high`. */
export interface Heat {
  cells: HeatCell[];
  low: string;
  high: string;
  scale: string[];
  /** Whether these are of the position before, and the new ones are under way. */
  stale: boolean;
}

export interface Snapshot {
  revision: number;
  /** The view whose intent made this revision. */
  author: string;
  acknowledged: Record<string, number>;
  lang: string;
  labels: Record<string, string>;
  mode: string;
  busy: boolean;
  /** Above all else. */
  bar: Block[];
  /** `spoken` is what a button reads aloud. */
  head: {
    title: string;
    detail: string;
    side: Side | null;
    thinking: boolean;
    ending: Ending | null;
    spoken: string;
  };
  notice: { text: string; tone: Tone; buttons: Button[] } | null;
  announcement: string;
  board: BoardState;
  panel: Block[];
  /** Right under the board, where nothing moves when the panel changes. */
  below: Block[];
  /** The moves so far, to copy out when the kernel is gone. */
  rescue: string;
  /** With `rasterise`, the content is an SVG, which the view saves as a PNG. */
  download: { view: string; id: number; name: string; base64: string; rasterise: boolean } | null;
  /** Whether only the board and its notice are drawn. */
  bare: boolean;
  /** The board's width in pixels, if it is not the usual one. */
  size: number | null;
  heat: Heat | null;
  /** The cell that a program has put in the hand, once for each `count`. Null where there is no program. */
  hand: [cell: string, count: number] | null;
}
