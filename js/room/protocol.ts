// What a device and a room say to each other, as in `stack5_widget/live/protocol.py`.
import type { Snapshot } from "../src/snapshot";

export const VERSION = 1;
export const BEAT = "";
export const HOST_MARK = "host=";
/** In letters: the room counts bytes, of which a letter has at most three. */
export const LONGEST_MESSAGE = 1300;
export const MOST_INTENTS = 16;
/** Below the room's limit, which also counts the beats. */
export const INTENTS_A_SECOND = 18;

export interface Hello {
  token: string;
  key: string;
  name: string;
  lang: string;
}

export interface News {
  snapshot: Snapshot;
  name: string;
  game: string;
  /** What a tile must name, if it is this seat's turn in a game. */
  turn: { game: string; side: string; ply: number } | null;
}

export interface Goodbye {
  next: "code" | "name" | "retry" | "stop";
  text: string;
}
