// A game that steps with no Python behind it. No DOM and no rules: Python has written down every picture.
import { moveOf } from "../src/board/cells";
import type { Action, Block, Heat, MoveItem, Scene, Snapshot, Tile } from "../src/snapshot";

/** A position of the game's tree. Steps name each other by their places in the list, and 0 is the first. */
export interface Step {
  /** Those that were not there a step before. */
  tiles: Tile[];
  over: Partial<Scene>;
  /** The steps that can follow, the main one first. */
  next: number[];
  mark: string;
  comment: string;
  /** A place in `heats`, or -1. */
  heat: number;
}

/** What `stack5_widget/articles/article.py` writes. */
export interface Data extends Pick<Snapshot, "lang" | "labels" | "bare" | "size"> {
  title: string;
  detail: string;
  /** Why the game is over, to be said at the end of the main line. */
  ending: string;
  width: number;
  height: number;
  show_last: boolean;
  steps: Step[];
  start: number;
  heats: Heat[];
  graph: [points: [chance: number, mark: string][], turn: number | null] | null;
  /** Whether a print shows each position that has arrows or marks. */
  diagrams: boolean;
}

export class Article {
  private at: number;
  private revision = 0;
  private readonly parents = new Map<number, number>();
  private readonly moves: MoveItem[];

  constructor(readonly data: Data) {
    data.steps.forEach(({ next }, number) => {
      for (const child of next) this.parents.set(child, number);
    });
    this.at = data.start;
    this.moves = this.items(this.onFrom(0).slice(1), 1);
  }

  /** Takes the intents that step, as `Cursor` does in Python, and ignores the rest. */
  take({ do: what, by, ply, node }: Action): void {
    const line = this.lineThrough(this.at);
    const seek = (steps: number[], place: number) => steps[Math.max(0, Math.min(steps.length - 1, place))];
    const siblings = this.step(this.parents.get(this.at) ?? -1)?.next ?? [this.at];
    const targets: Record<string, number | undefined> = {
      go: Number(node),
      step: seek(line, line.indexOf(this.at) + Number(by)),
      seek: seek(line, Number(ply)),
      main: seek(this.onFrom(0), Number(ply)),
      sibling: siblings.at((siblings.indexOf(this.at) + Number(by)) % siblings.length),
    };
    this.at = targets[what] ?? this.at;
    this.revision += 1;
  }

  sceneAt(number: number): Scene {
    const { width, height, show_last } = this.data;
    const tiles = this.wayTo(number).flatMap((each) => this.step(each)?.tiles ?? []);
    const empty = { lines: [], losing_lines: [], arrows: [], marks: [], ghosts: [] };
    return { width, height, show_last, tiles, ...empty, ...this.step(number)?.over };
  }

  snapshot(): Snapshot {
    const { data, at, revision } = this;
    const { lang, labels, bare, size, title, detail, graph } = data;
    const scene = this.sceneAt(at);
    const main = this.onFrom(0);
    const comment = this.step(at)?.comment ?? "";
    const ending = at === main.at(-1) ? data.ending : "";
    const said = bare ? comment : ending;
    const panel: Block[] = [];
    const below: Block[] = [];
    if (data.steps.length > 1) {
      const [ply, last] = [scene.tiles.length, this.lineThrough(at).length - 1];
      const first = this.step(0)?.comment ?? "";
      panel.push({ kind: "moves", key: "moves", moves: this.moves, current: at, comment: first });
      below.push({ kind: "steps", key: "steps", ply, last, autoplay: true });
    }
    if (graph) {
      const [points, turn] = graph;
      const shared = this.wayTo(at).filter((each) => main.includes(each)).length - 1;
      below.push({ kind: "graph", key: "graph", points, turn, ply: Math.min(shared, points.length - 1) });
    }
    return {
      ...{ lang, labels, bare, size, revision, panel, below },
      ...{ mode: "replay", author: "", acknowledged: {}, busy: false, bar: [], rescue: "" },
      ...{ download: null, hand: null, heat: data.heats[this.step(at)?.heat ?? -1] ?? null },
      head: { title, detail, side: null, thinking: false, ending: null, spoken: "" },
      notice: said ? { text: said, tone: "info", buttons: [] } : null,
      announcement: `${this.moveAt(at)} ${comment}`.trim(),
      board: {
        ...{ scene, frames: [], showing: 0, input: "tap", mover: "cross", legal: "" },
        ...{ picked: [], studying: true, pickup: null, held: [] },
      },
    };
  }

  moveAt(number: number): string {
    const tile = this.parents.has(number) && this.step(number)?.tiles[0];
    return tile ? moveOf(tile) : "";
  }

  private step(number: number): Step | undefined {
    return this.data.steps[number];
  }

  private wayTo(number: number): number[] {
    const parent = this.parents.get(number);
    return parent === undefined ? [number] : [...this.wayTo(parent), number];
  }

  /** This step, and its main continuation to the end. */
  private onFrom(number: number): number[] {
    const next = this.step(number)?.next[0];
    return next === undefined ? [number] : [number, ...this.onFrom(next)];
  }

  private lineThrough(number: number): number[] {
    return [...this.wayTo(number), ...this.onFrom(number).slice(1)];
  }

  /** A line for the move list. A variation hangs on the move that it could have replaced. */
  private items(line: number[], ply: number): MoveItem[] {
    return line.map((id, index) => {
      const [main, ...others] = this.step(this.parents.get(id) ?? -1)?.next ?? [];
      return {
        id,
        ply: ply + index,
        text: this.moveAt(id),
        mark: this.step(id)?.mark ?? "",
        comment: this.step(id)?.comment ?? "",
        variations: id === main ? others.map((other) => this.items(this.onFrom(other), ply + index)) : [],
      };
    });
  }
}
