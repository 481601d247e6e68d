import assert from "node:assert/strict";
import { assertUnchanged, load } from "../checks.mjs";

const { seconds } = await load("lib/duration.mjs");
assert.equal(seconds("3d1s"), 259201);
assert.equal(seconds("1h30m"), 5400);
assert.equal((await load("lib/cache.mjs")).cacheSeconds(), 93600);
assertUnchanged(import.meta.url, "main.mjs");
