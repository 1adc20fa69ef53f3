import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Hand } from "./board/hand";
import type { Action, Tile } from "./snapshot";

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
