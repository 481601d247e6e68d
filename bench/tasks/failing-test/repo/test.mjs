import assert from "node:assert/strict";
import { median } from "./median.mjs";

const times = [100, 9, 20];
assert.equal(median(times), 20);
assert.deepEqual(times, [100, 9, 20], "median must not change its argument");
