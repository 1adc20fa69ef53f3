import { createContext, type FunctionComponent } from "preact";
import { useContext } from "preact/hooks";
import type { Hand } from "./board/hand";
import type { Action, Blocks, Tile } from "./snapshot";

/** A block gets its `key` as `id`, since Preact keeps `key` to itself. */
export type Components = { [Kind in keyof Blocks]: FunctionComponent<Blocks[Kind] & { id: string }> };

export interface Host {
  /** Unique to this view, for element ids. */
  view: string;
  /** Whatever is sent, the half tile in the hand is put down. */
  send(action: Action): void;
  /** Asks for a fresh snapshot, and disturbs nothing. */
  poll(): void;
  /** Whether the kernel has stopped answering. */
  silent: boolean;
  hand: Hand;
  /** Tells a program which cell is in the hand, or with "" that none is. */
  tellHand?(cell: string): void;
  /** What draws each kind of block. A page with no Python needs only a few. */
  components: Partial<Components>;
  /** Typed text that is too long for Python to keep, by form and field. */
  drafts: Map<string, string>;
  /** How many levels the board shows if some are peeled away, else 0. A picture of it shows the same. */
  sight: { levels: number };
  say(key: string, fields?: Record<string, string | number>): string;
  /** Shows a message of the view's own, by its catalogue key. */
  complain(key: string): void;
  preview(tiles: Tile[]): void;
}

export const HostContext = createContext<Host | null>(null);

export function useHost(): Host {
  const host = useContext(HostContext);
  if (!host) throw new Error("A Stack5 component was drawn outside the app.");
  return host;
}

/** Jupyter looks for this on the focused element itself, so everything focusable needs it. */
export const keepsKeys = { "data-lm-suppress-shortcuts": "true" } as const;

export function classes(...names: (string | false | null | undefined)[]): string {
  return names.flatMap((name) => (name ? [`stack5-${name}`] : [])).join(" ");
}
