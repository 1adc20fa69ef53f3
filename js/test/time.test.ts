import assert from "node:assert/strict";
import { test } from "node:test";
import { clockText } from "../src/panel/time";

test("a clock never shows more than there is", () => {
  const shown = [3900, 300, 299.99, 10, 9.99, 2.3, 0].map(clockText);
  assert.deepEqual(shown, ["1:05:00", "5:00", "4:59", "0:10", "0:09.9", "0:02.3", "0:00.0"]);
});
