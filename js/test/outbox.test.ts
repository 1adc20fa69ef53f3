import assert from "node:assert/strict";
import { test } from "node:test";
import { type Intent, MESSAGE_LIMIT, Outbox } from "../src/outbox";

const names = (intents: Intent[] | null) => intents?.map(({ view, number }) => `${view}${number}`);
const nothing = { revision: 3, acknowledged: {} };

test("intents are repeated until acknowledged", () => {
  const outbox = new Outbox("a");
  outbox.add({ do: "undo" }, [], nothing);
  assert.deepEqual(names(outbox.add({ do: "undo" }, [], nothing)), ["a1", "a2"]);
  assert.deepEqual(names(outbox.add({ do: "undo" }, [], { revision: 4, acknowledged: { a: 1 } })), [
    "a2",
    "a3",
  ]);
});

test("another view's waiting intents stay in the trait", () => {
  const trait = new Outbox("a").add({ do: "undo" }, [], nothing) ?? [];
  assert.deepEqual(names(new Outbox("b").add({ do: "hint" }, trait, nothing)), ["a1", "b1"]);
});

test("what would break the connection is refused, counting bytes and what still waits", () => {
  const outbox = new Outbox("a");
  const half = { do: "paste", text: "ö".repeat(MESSAGE_LIMIT / 4) };
  assert.ok(outbox.add(half, [], nothing));
  assert.equal(outbox.add(half, [], nothing), null);
  assert.deepEqual(names(outbox.waiting(nothing)), ["a1"]);
});
