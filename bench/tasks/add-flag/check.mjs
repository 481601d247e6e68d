import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { read } from "../checks.mjs";

const greet = (...args) => execFileSync(process.execPath, ["greet.mjs", ...args], { encoding: "utf8" }).trim();
assert.equal(greet("moon"), "Hello, moon!");
assert.equal(greet("--shout", "moon"), "HELLO, MOON!");
assert.equal(greet("moon", "--shout"), "HELLO, MOON!");
assert.equal(greet("--shout"), "HELLO, WORLD!");
assert.match(read("README.md"), /--shout/);
