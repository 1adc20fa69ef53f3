import assert from "node:assert/strict";
import { test } from "node:test";
import { say } from "../src/words";

test("a count chooses the language's own plural form", () => {
  const labels = { levels_one: "1 poziom", levels_few: "{count} poziomy", levels_other: "{count} poziomów" };
  const said = [1, 2, 5].map((count) => say({ lang: "pl", labels }, "levels", { count }));
  assert.deepEqual(said, ["1 poziom", "2 poziomy", "5 poziomów"]);
});
