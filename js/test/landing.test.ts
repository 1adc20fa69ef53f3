import assert from "node:assert/strict";
import { test } from "node:test";
import { unconfirmed } from "../src/board/landing";
import type { Intent } from "../src/outbox";
import type { BoardState, Scene } from "../src/snapshot";

const [A1, B1, A2, B2] = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];
const scene = {
  tiles: [
    [A1, B1, 1],
    [A2, B2, 1],
  ],
} as unknown as Scene;
const board = { scene, held: [], legal: "a1-a2 a2-a1", mover: "ring" } as unknown as BoardState;
const laying = (first: string, second: string) =>
  [{ action: { do: "lay", first, second } }] as unknown as Intent[];

test("a tile lands on top of its stack, with the mover's half first", () => {
  assert.deepEqual(unconfirmed(board, scene, laying("a1", "a2")), [A2, A1, 2]);
});

test("nothing lands that Python has not listed, or while an earlier picture is shown", () => {
  assert.equal(unconfirmed(board, scene, laying("a1", "b1")), undefined);
  assert.equal(unconfirmed(board, { ...scene }, laying("a1", "a2")), undefined);
  assert.equal(unconfirmed(board, scene, []), undefined);
});
