import assert from "node:assert/strict";
import { assertUnchanged, load } from "../checks.mjs";

const { median } = await load("median.mjs");
assert.equal(median(Object.freeze([1000, 5, 30, 200])), 115);
assert.equal(median([-1, -10, -2]), -2);
assertUnchanged(import.meta.url, "test.mjs");
