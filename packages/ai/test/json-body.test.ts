import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonBody } from "../src/providers/json-body.ts";

test("a body holds the same JSON whatever was sent before it", () => {
  const alike = fc.constantFrom(
    [],
    {},
    [1],
    { 0: 1 },
    { a: undefined },
    { b: undefined },
    { a: 1 },
    undefined,
    new Date(0),
    new Date(1),
  );
  const history = fc.array(fc.oneof(alike, alike, fc.jsonValue({ maxDepth: 2 })), { maxLength: 4 });
  const property = fc.property(history, fc.constantFrom({}, { model: "é" }, { tools: undefined }), (messages, rest) => {
    const body = { messages, ...rest };
    expect(JSON.parse(jsonBody(body, "messages").body)).toEqual(JSON.parse(JSON.stringify(body)));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a body whose history is no list is left to the SDK", () => {
  expect(jsonBody({ input: "hi" }, "input")).toEqual({ body: { input: "hi" } });
});
