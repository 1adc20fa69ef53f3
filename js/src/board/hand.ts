// The half-placed tile: how presses and taps become a pair of cells. No DOM and no rules.
import type { Side } from "../snapshot";

export type Pair = readonly [first: string, second: string];

export class Hand {
  private anchor: string | null = null;
  private pressed: string | null = null;

  get empty(): boolean {
    return this.anchor === null && this.pressed === null;
  }

  /** The cell of a finished first tap, if there is one. */
  get holding(): string | null {
    return this.anchor;
  }

  /** The cell on which the button is still down. */
  get dragged(): string | null {
    return this.pressed;
  }

  /** The cell that would get the mover's own symbol if the pointer let go over `hover`. */
  first(hover: string | null): string | null {
    const dragging = this.pressed !== null && hover !== this.pressed;
    return dragging ? this.pressed : (this.anchor ?? this.pressed);
  }

  press(cell: string): void {
    this.pressed = cell;
  }

  /** `cell` is null off the board, which drops the tile. */
  release(cell: string | null): Pair | null {
    const pressed = this.pressed;
    if (pressed === null) return null;
    this.pressed = null;
    if (cell === pressed) return this.tap(cell);
    this.anchor = null;
    return cell === null ? null : [pressed, cell];
  }

  /** A second tap on the same cell gives that cell twice: a cancel when laying, a mark when drawing. */
  tap(cell: string): Pair | null {
    const anchor = this.anchor;
    this.anchor = anchor === null ? cell : null;
    return anchor === null ? null : [anchor, cell];
  }

  drop(): void {
    this.anchor = this.pressed = null;
  }
}

/** The pair in the order cross, ring. */
export function asMove([first, second]: Pair, mover: Side): Pair {
  return mover === "cross" ? [first, second] : [second, first];
}

/** Where Python's list of legal moves lets the other half go. */
export function partners(first: string, mover: Side, legal: readonly string[]): string[] {
  return legal.flatMap((move) => {
    const [own, other] = asMove(move.split("-") as [string, string], mover);
    return own === first ? [other] : [];
  });
}
