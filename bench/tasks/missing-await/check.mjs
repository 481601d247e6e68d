import assert from "node:assert/strict";
import { setImmediate as tick } from "node:timers/promises";
import { load } from "../checks.mjs";

const { saveAll } = await load("src/index.mjs");
let busy = false;
async function save(record) {
  assert.equal(busy, false, "two saves overlap");
  busy = true;
  await tick();
  busy = false;
  if (record === "bad") throw new Error("refused");
  return `id-${record}`;
}
assert.deepEqual(await saveAll({ save }, ["a", "b"]), ["id-a", "id-b"]);
await assert.rejects(saveAll({ save }, ["a", "bad"]), /refused/);
