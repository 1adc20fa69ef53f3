import assert from "node:assert/strict";
import { test } from "node:test";
import { Hand, partners } from "../src/board/hand";

function click(hand: Hand, cell: string) {
  hand.press(cell);
  return hand.release(cell);
}

test("two clicks make a pair, and leave the hand empty", () => {
  const hand = new Hand();
  assert.equal(click(hand, "e5"), null);
  assert.equal(hand.first("f5"), "e5");
  assert.deepEqual(click(hand, "f5"), ["e5", "f5"]);
  assert.ok(hand.empty);
});

test("a drag makes a pair, and wins over an earlier click", () => {
  const hand = new Hand();
  click(hand, "a1");
  hand.press("e5");
  assert.equal(hand.first("e5"), "a1");
  assert.equal(hand.first("e6"), "e5");
  assert.deepEqual(hand.release("e6"), ["e5", "e6"]);
  assert.ok(hand.empty);
});

test("letting go off the board drops the tile", () => {
  const hand = new Hand();
  hand.press("e5");
  assert.equal(hand.release(null), null);
  assert.ok(hand.empty);
});

test("a release without a press does nothing", () => {
  const hand = new Hand();
  click(hand, "a1");
  assert.equal(hand.release("a2"), null);
  assert.equal(hand.first(null), "a1");
});

test("partners depend on whose symbol is placed first", () => {
  const legal = ["a1-a2", "b1-a1", "a10-a11"];
  assert.deepEqual(partners("a1", "cross", legal), ["a2"]);
  assert.deepEqual(partners("a1", "ring", legal), ["b1"]);
});
