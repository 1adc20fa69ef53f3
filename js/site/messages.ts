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
}

export type ToWorker =
  | ({ kind: "start" } & Start)
  | { kind: "intents"; json: string }
  | { kind: "link"; link: string }
  | { kind: "return"; bookmark: Bookmark };

export type ToPage =
  | { kind: "progress"; share: number }
  | { kind: "snapshot"; json: string }
  | { kind: "saved"; bookmark: Bookmark | null; problem: StorageProblem | null }
  | { kind: "failure"; failure: Failure; detail: string };
