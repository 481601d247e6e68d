import assert from "node:assert/strict";
import { load } from "../checks.mjs";

const { splitRow } = await load("csv.mjs");
assert.deepEqual(splitRow("a,,c,"), ["a", "", "c", ""]);
assert.deepEqual(splitRow('"a,b",c'), ["a,b", "c"]);
assert.deepEqual(splitRow('"say ""hi""",""'), ['say "hi"', ""]);
assert.throws(() => splitRow('a,"b'), SyntaxError);
