import assert from "node:assert/strict";
import { load } from "../checks.mjs";

const { capitalize, slugify } = await load("text.mjs");
assert.equal(slugify("  Hello, World! "), "hello-world");
assert.equal(slugify("top_10 -- tips"), "top-10-tips");
assert.equal(slugify("?!"), "");
assert.equal(capitalize("kept"), "Kept");
