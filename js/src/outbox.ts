// Browsers merge quick trait writes, so a view sends all its unacknowledged intents every time.
import type { Action, Snapshot } from "./snapshot";

export interface Intent {
  view: string;
  number: number;
  revision: number;
  action: Action;
}

/** A message of 10 MiB ends a widget's sync for good. */
export const MESSAGE_LIMIT = 9_000_000;

type Receipt = Pick<Snapshot, "revision" | "acknowledged">;

export function unacknowledged(intents: readonly Intent[], receipt: Receipt): Intent[] {
  return intents.filter(({ view, number }) => number > (receipt.acknowledged[view] ?? 0));
}

export class Outbox {
  private count = 0;
  private sent: Intent[] = [];

  constructor(readonly view: string) {}

  waiting(receipt: Receipt): Intent[] {
    this.sent = unacknowledged(this.sent, receipt);
    return this.sent;
  }

  /** The trait's next value, which keeps what other views of this page still wait for. Null if too big. */
  add(action: Action, trait: readonly Intent[], receipt: Receipt): Intent[] | null {
    const intent = { view: this.view, number: this.count + 1, revision: receipt.revision, action };
    const own = [...this.waiting(receipt), intent];
    const all = [...this.others(trait, receipt), ...own];
    if (new TextEncoder().encode(JSON.stringify(all)).length > MESSAGE_LIMIT) return null;
    this.count += 1;
    this.sent = own;
    return all;
  }

  /** The same for all that was added so far. */
  trait(trait: readonly Intent[], receipt: Receipt): Intent[] {
    return [...this.others(trait, receipt), ...this.waiting(receipt)];
  }

  private others(trait: readonly Intent[], receipt: Receipt): Intent[] {
    return unacknowledged(trait, receipt).filter(({ view }) => view !== this.view);
  }
}
