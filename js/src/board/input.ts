// Mouse, touch and keys on the board, turned into intents.
import { useEffect, useRef, useState } from "preact/hooks";
import { useHost } from "../context";
import type { Snapshot } from "../snapshot";
import { cursorAfter, nameOf, spotOf } from "./cells";
import type { Pair } from "./hand";

const TURN_AFTER_PIXELS = 14;

interface Viewpoint {
  tilted: boolean;
  turnBy(degrees: number): void;
  /** Puts back the levels that were peeled away, so that nobody lays on what they cannot see. */
  unpeel(): void;
}

/** Kept outside Preact's state, so that clicks faster than a redraw each see the one before. */
class Pointer {
  hover: string | null = null;
  cursor: string | null = null;
  usingKeys = false;
  lastKey = "";
  /** The colour of the arrow that a right-drag draws. */
  pen: string | null = null;
  grip: { x: number; turning: boolean } | null = null;
  context = "";
  revision = 0;
  /** How often a program has put a cell in the hand, and the cell that it knows to be there. */
  given = 0;
  told: string | null = null;
}

export function useBoardInput(snapshot: Snapshot, viewpoint: Viewpoint) {
  const { send, view, hand, tellHand } = useHost();
  const { input, studying, scene, pickup } = snapshot.board;
  const state = useRef(new Pointer()).current;
  const [, setTick] = useState(0);
  const redraw = () => setTick((tick) => tick + 1);

  // The answer to this view's last move may arrive between the two clicks of its next.
  const context = `${input} ${scene.width} ${scene.height}`;
  const movedByOthers = snapshot.revision !== state.revision && snapshot.author !== view;
  if (movedByOthers || context !== state.context) hand.drop();
  state.context = context;
  state.revision = snapshot.revision;

  const [given, count] = snapshot.hand ?? ["", 0];
  if (count !== state.given) {
    hand.drop();
    if (given) hand.tap(given);
    state.given = count;
    state.told = hand.holding;
  }
  const held = input === "lay" ? hand.holding : null;
  useEffect(() => {
    if (snapshot.hand && held !== state.told) tellHand?.(held ?? "");
    state.told = held;
  });

  const centre = nameOf([Math.floor(scene.width / 2), Math.floor(scene.height / 2)]);
  const [file, rank] = spotOf(state.cursor ?? centre);
  const cursor = file < scene.width && rank < scene.height ? nameOf([file, rank]) : centre;

  function finish(pair: Pair | null): void {
    if (!pair) return;
    const [first, second] = pair;
    if (state.pen || input === "draw") send({ do: "draw", first, second, colour: state.pen ?? "green" });
    else if (first !== second) send({ do: "lay", first, second });
  }

  function tap(cell: string): void {
    viewpoint.unpeel();
    state.cursor = cell;
    if (input === "tap") send({ do: "tap", cell });
    else {
      pickUp();
      finish(hand.tap(cell));
    }
  }

  function pickUp(): void {
    if (pickup && hand.empty) send(pickup);
  }

  /** The cell beyond the board's edge that a drag from `first` points to. */
  function overhang(event: PointerEvent, first: string): string | null {
    const box = (event.currentTarget as Element)
      .querySelector(`[data-cell="${first}"]`)
      ?.getBoundingClientRect();
    if (!box) return null;
    const [file, rank] = spotOf(first);
    const beyond = (start: number, steps: number, size: number) =>
      Math.max(-1, Math.min(size, start + Math.floor(steps)));
    const right = beyond(file, (event.clientX - box.left) / box.width, scene.width);
    const up = beyond(rank, (box.bottom - event.clientY) / box.height, scene.height);
    return right < 0 || up < 0 || right === scene.width || up === scene.height ? nameOf([right, up]) : null;
  }

  function onPointerDown(event: PointerEvent): void {
    if (!event.isPrimary) return;
    const cell = cellOf(event.target);
    const board = event.currentTarget as HTMLElement;
    if (event.isTrusted) board.setPointerCapture(event.pointerId);
    board.focus({ preventScroll: true }); // a right-drag would leave it in a text field, and Ctrl+Z with it
    state.usingKeys = false;
    state.hover = cell;
    state.pen = null;
    // A Mac reports Ctrl-click as the left button, and Firefox keeps Shift+right-click for its own menu.
    const modified = event.ctrlKey || (studying && (event.shiftKey || event.altKey));
    if (event.button === 2 || (event.button === 0 && modified)) {
      const cancelling = !hand.empty;
      hand.drop();
      if (cancelling || !studying || !cell) return;
      state.pen = event.shiftKey ? "red" : event.altKey ? "blue" : event.ctrlKey ? "yellow" : "green";
      hand.press(cell);
    } else if (event.button === 0) {
      if (viewpoint.tilted) state.grip = { x: event.clientX, turning: false };
      if (cell) {
        pickUp();
        hand.press(cell);
      }
    }
  }

  function onPointerMove(event: PointerEvent): void {
    if (!event.isPrimary) return;
    const { grip } = state;
    if (grip && (grip.turning || Math.abs(event.clientX - grip.x) > TURN_AFTER_PIXELS)) {
      viewpoint.turnBy((grip.x - event.clientX) / 2);
      state.grip = { x: event.clientX, turning: true };
      hand.drop();
    }
    const hover = state.grip?.turning ? null : cellUnder(event);
    if (hover === state.hover) return;
    state.hover = hover;
    state.usingKeys = false;
    redraw();
  }

  function onPointerUp(event: PointerEvent): void {
    if (!event.isPrimary) return;
    const cell = cellOf(event.target) ?? state.hover;
    if (cell && !hand.empty) {
      viewpoint.unpeel();
      state.cursor = cell;
    }
    let pair: Pair | null = null;
    if (state.pen || input === "tap") {
      const first = hand.first(cell);
      if (first && cell) state.pen ? finish([first, cell]) : tap(cell);
      hand.drop();
    } else {
      const dragged = !cell && input === "lay" && !viewpoint.tilted && hand.dragged;
      pair = hand.release(dragged ? overhang(event, dragged) : cell);
      finish(pair);
    }
    state.pen = state.grip = null;
    if (!pair || pair[0] === pair[1]) redraw(); // sending a finished tile redraws
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const twoDigits = state.lastKey === "1" && /^[0-2]$/.test(event.key) && scene.height > 9;
    const target = cursorAfter(
      twoDigits ? `1${event.key}` : event.key,
      spotOf(cursor),
      scene.width,
      scene.height,
    );
    state.lastKey = twoDigits ? "" : event.key;
    // In a replay the arrows step through the game until Enter, a letter or a digit calls up the cursor.
    const stepping = studying && !state.usingKeys;
    if (event.key === "Enter" || event.key === " ") {
      if (!stepping && !event.repeat) tap(cursor);
      state.usingKeys = true;
    } else if (event.key === "Escape") {
      if (hand.empty) state.usingKeys = false;
      else event.stopPropagation(); // it cancels the tile, and nothing more
      hand.drop();
    } else if (target && (!stepping || event.key.length === 1)) {
      state.cursor = nameOf(target);
      state.usingKeys = true;
    } else {
      return;
    }
    event.preventDefault();
  }

  function redrawing<E>(handler: (event: E) => void) {
    return (event: E) => {
      handler(event);
      redraw();
    };
  }

  const handlers = {
    onPointerMove,
    onPointerDown: redrawing(onPointerDown),
    onPointerUp,
    onKeyDown: redrawing(onKeyDown),
    // The second half of a double click must not start another tile, or dismiss what the first one caused.
    onMouseDown: redrawing((event: MouseEvent) => {
      if (event.detail > 1 && event.button === 0 && !hand.holding) hand.drop();
    }),
    onPointerCancel: redrawing(() => {
      hand.drop();
      state.pen = state.grip = null;
    }),
    onPointerLeave: redrawing((event: PointerEvent) => {
      if (event.pointerType !== "touch") state.hover = null;
    }),
    onFocus: redrawing((event: FocusEvent) => {
      state.usingKeys = !studying && (event.currentTarget as Element).matches(":focus-visible");
    }),
    onBlur: redrawing(() => {
      state.usingKeys = false;
      if (state.pen) hand.drop(); // a menu has taken the button's release
      state.pen = null;
    }),
    // Screen readers click without any pointer event.
    onClick(event: MouseEvent) {
      const cell = cellOf(event.target);
      if (cell && event.detail === 0) redrawing(tap)(cell);
    },
    onContextMenu(event: MouseEvent) {
      event.preventDefault();
      event.stopPropagation();
    },
  };
  const pointed = state.usingKeys ? cursor : state.hover;
  const { usingKeys, pen } = state;
  return { handlers, cursor, pointed, usingKeys, pen, first: hand.first(pointed) };
}

function cellOf(target: EventTarget | null): string | null {
  return (target as HTMLElement | null)?.dataset?.cell ?? null;
}

/** By position, since a captured pointer's events all go to the board. */
function cellUnder(event: PointerEvent): string | null {
  const board = event.currentTarget as HTMLElement;
  const under = (board.getRootNode() as Document | ShadowRoot).elementFromPoint(event.clientX, event.clientY);
  return cellOf(event.target) ?? (board.contains(under) ? cellOf(under) : null);
}
