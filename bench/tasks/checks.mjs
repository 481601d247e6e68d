// What the checks share. A check runs in the folder that the agent worked in, and fails by throwing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

export const read = (path) => readFileSync(path, "utf8");

export const load = (path) => import(pathToFileURL(path).href);

export function assertUnchanged(checkUrl, path) {
  assert.equal(read(path), read(new URL(`repo/${path}`, checkUrl)), `${path} was changed`);
}
