// What the build tells the page, and what the page and its worker tell each other.

export type Payloads = Record<
  "wasm" | "scripts" | "stdlib" | "libraries" | "stack5",
  { path: string; size: number }
>;

/** As `stack5_widget/site/page.py` writes it into the page. */
export interface Build {
  worker: string;
  payloads: Payloads;
  files: string[];
  licences: string;
  notebooks: boolean;
  /** The paths of the sets to print, by language and paper. */
  kits: Record<string, Record<string, string>>;
  words: Record<string, Record<string, string>>;
}

export type Bookmark = [learner: string, link: string];
export type StorageProblem = "storage_full" | "storage_forbidden";
export type Failure = "not_loaded" | "too_old" | "failed";

export interface Start {
  base: string;
  payloads: Payloads;
  lang: string;
  link: string;
  bookmark: Bookmark | null;
  /** False for a tab that the browser has restored: somebody else may be sitting at it. */
  reloaded: boolean;
}

export type ToWorker =
  | ({ kind: "start" } & Start)
  | { kind: "intents"; json: string }
  | { kind: "link"; link: string }
  | { kind: "return"; bookmark: Bookmark };

export type ToPage =
  | { kind: "progress"; share: number }
  | { kind: "snapshot"; json: string }
  /** `returned` is set in the answer to a `return`. */
  | { kind: "saved"; bookmark: Bookmark | null; returned: boolean; problem: StorageProblem | null }
  /** This tab has put something into the browser's storage. */
  | { kind: "stored" }
  | { kind: "failure"; failure: Failure; detail: string };
