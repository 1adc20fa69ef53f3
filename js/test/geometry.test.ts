import assert from "node:assert/strict";
import { test } from "node:test";
import { cursorAfter, nameOf, spotOf, stacksOf } from "../src/board/cells";
import { cameraFor, DEFAULT_TURN, outline, slabOf } from "../src/board/geometry";
import type { Scene, Tile } from "../src/snapshot";

const tile = (cross: string, ring: string, level: number): Tile => [spotOf(cross), spotOf(ring), level];

function scene(width: number, height: number, tiles: Tile[]): Scene {
  const bare = { lines: [], losing_lines: [], arrows: [], marks: [], ghosts: [], show_last: true };
  return { width, height, tiles, ...bare };
}

test("from above, a1 is at the bottom left and cells are 100 apart", () => {
  const camera = cameraFor(scene(9, 9, []), null);
  const [[x1, y1], [x2, y2]] = [camera.at([0, 0], 0), camera.at([1, 1], 0)];
  assert.ok(x1 < 0 && y1 > 0);
  assert.deepEqual([Math.round(x2 - x1), Math.round(y2 - y1)], [100, -100]);
});

test("towers in the corners stay in the picture at every angle", () => {
  const tiles = [tile("a1", "a2", 12), tile("l5", "k5", 12), tile("a5", "b5", 1), tile("l1", "l2", 1)];
  for (let turn = 0; turn < 360; turn += 15) {
    const camera = cameraFor(scene(12, 5, tiles), turn);
    const [, , width, height] = camera.box;
    for (const [x, y] of tiles.flatMap((each) => outline(camera, slabOf(each)))) {
      assert.ok(Math.abs(x) <= width / 2 && Math.abs(y) <= height / 2, `at ${turn} degrees`);
    }
  }
});

test("the default angle keeps a cross from reading as a plus", () => {
  assert.ok(Math.abs(Math.abs(DEFAULT_TURN % 90) - 45) >= 20);
});

test("peeling shows what lies underneath", () => {
  const tiles = [tile("a1", "b1", 1), tile("a2", "b2", 1), tile("a2", "a1", 2)];
  const top = (ceiling?: number) => stacksOf(tiles, ceiling).get("a1")?.at(-1);
  assert.deepEqual([top()?.side, top()?.ply, top(1)?.side, top(1)?.ply], ["ring", 3, "cross", 1]);
});

test("the cursor stays on the board", () => {
  const after = (key: string) => cursorAfter(key, spotOf("a12"), 5, 12);
  const names = ["ArrowUp", "ArrowLeft", "ArrowDown", "End", "k", "3"].map((key) =>
    nameOf(after(key) ?? [9, 9]),
  );
  assert.deepEqual(names, ["a12", "a12", "a11", "e12", "e12", "a3"]);
  assert.equal(after("Tab"), null);
});
