import assert from "node:assert/strict";
import { load } from "../checks.mjs";

const { page, pageCount } = await load("pages.mjs");
assert.deepEqual(page([..."abcde"], 1, 2), ["a", "b"]);
assert.deepEqual(page([..."abcde"], 3, 2), ["e"]);
assert.deepEqual(
  [[], [1, 2], [1, 2, 3]].map((items) => pageCount(items, 2)),
  [0, 1, 2],
);
