// The line to the room. It comes back by itself, and repeats what has not been acknowledged.
import { type Intent, Outbox } from "../src/outbox";
import type { Action } from "../src/snapshot";
import {
  BEAT,
  type Goodbye,
  type Hello,
  INTENTS_A_SECOND,
  LONGEST_MESSAGE,
  MOST_INTENTS,
  type News,
  VERSION,
} from "./protocol";
import { randomToken } from "./seats";

/** The room beats every two seconds. A socket that a sleep or a lost network has broken does not say so. */
const SILENCE_MS = 5000;
const WATCH_MS = 250;

/** A dragged slider and quick typing make intents faster than they may be sent, and only the last matters. */
function isReplacedBy({ action }: Intent, next?: Intent): boolean {
  return ["seek", "main", "draft"].includes(action.do) && next?.action.do === action.do;
}

export class Line {
  news: News | null = null;
  goodbye: Goodbye | null = null;
  /** When the news came, and when the room was last heard, by `Date.now`, which goes on during a sleep. */
  newsAt = 0;
  heardAt = 0;
  /** Since when no news can come, or 0 while it can. */
  lostAt = Date.now();
  isOpen = true;
  readonly outbox = new Outbox(`s5-${randomToken().slice(0, 12)}`);
  private socket: WebSocket | null = null;
  private triedAt = 0;
  private sentUpTo = 0;
  private pause = 0;
  private readonly watch = setInterval(() => this.keepUp(), WATCH_MS);

  constructor(
    private readonly hello: Hello,
    private readonly changed: () => void,
  ) {
    this.connect();
  }

  get waiting(): Intent[] {
    return this.news ? this.outbox.waiting(this.news.snapshot) : [];
  }

  /** False if the action is too large. */
  send(action: Action): boolean {
    if (!this.news || action.do === "poll") return true; // the room tells of everything by itself
    if (JSON.stringify(action).length > LONGEST_MESSAGE - 100) return false;
    this.outbox.add(action.do === "lay" ? { ...action, ...this.news.turn } : action, [], this.news.snapshot);
    this.post();
    queueMicrotask(this.changed); // an effect may be sending, in the middle of a drawing
    return true;
  }

  close(): void {
    this.isOpen = false;
    clearInterval(this.watch);
    this.drop();
  }

  private connect(): void {
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.socket = socket;
    this.triedAt = Date.now();
    this.sentUpTo = 0;
    socket.onopen = () =>
      socket.send(JSON.stringify({ version: VERSION, ...this.hello, game: this.news?.game ?? "" }));
    socket.onmessage = ({ data }) => {
      this.heardAt = Date.now();
      if (data === BEAT) socket.send(BEAT);
      else this.take(JSON.parse(data));
    };
    socket.onclose = () => this.drop();
  }

  private take(message: News | Goodbye): void {
    if ("next" in message) {
      this.goodbye = message;
      if (message.next !== "retry") this.close();
    } else {
      this.news = message;
      this.newsAt = Date.now();
      this.goodbye = null;
      this.lostAt = 0;
      this.hello.name = ""; // whoever the host has removed does not come back unasked
      this.post();
    }
    this.changed();
  }

  /** Sends what this socket has not had yet, in order, and no faster than the room allows. */
  private post(): void {
    if (this.lostAt || this.pause) return;
    const unsent = this.waiting.filter(({ number }) => number > this.sentUpTo);
    const batch = unsent.filter((intent, n) => !isReplacedBy(intent, unsent[n + 1])).slice(0, MOST_INTENTS);
    while (batch.length > 1 && JSON.stringify(batch).length > LONGEST_MESSAGE) batch.pop();
    const last = batch.at(-1);
    if (!last) return;
    this.socket?.send(JSON.stringify(batch));
    this.sentUpTo = last.number;
    const resume = () => {
      this.pause = 0;
      this.post();
    };
    this.pause = window.setTimeout(resume, (1000 * batch.length) / INTENTS_A_SECOND);
  }

  private drop(): void {
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = null;
    this.lostAt ||= Date.now();
  }

  /** Gives up a silent socket, and tries again at a random moment, so that a class does not come all at once. */
  private keepUp(): void {
    if (this.socket && Date.now() - Math.max(this.heardAt, this.triedAt) > SILENCE_MS) this.drop();
    if (!this.socket && Date.now() - this.triedAt > 500 + 1000 * Math.random()) this.connect();
    if (this.lostAt) this.changed();
  }
}
