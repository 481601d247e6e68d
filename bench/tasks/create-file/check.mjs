import assert from "node:assert/strict";
import { read } from "../checks.mjs";

assert.equal(read("VERSION").trim(), "1.0.0");
