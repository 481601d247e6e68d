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
    JSON.parse('{"__proto__":{"a":1}}'),
    JSON.parse('{"__proto__":{"a":2}}'),
    JSON.parse('{"__proto__":{}}'),
  );
  const history = fc.array(fc.oneof(alike, alike, fc.jsonValue({ maxDepth: 2 })), { maxLength: 4 });
  const property = fc.property(history, fc.constantFrom({}, { model: "é" }, { tools: undefined }), (messages, rest) => {
    const body = { messages, ...rest };
    expect(JSON.parse(jsonBody(body, "messages").body)).toEqual(JSON.parse(JSON.stringify(body)));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("an item that was changed in place is written again", () => {
  const input = { path: "a", lines: [1] };
  const body = { messages: [{ content: [{ input }] }, "next"] };
  for (const change of [() => {}, () => (input.path = "b"), () => input.lines.push(2), () => delete input.path]) {
    change();
    expect(String(jsonBody(body, "messages").body)).toBe(JSON.stringify(body));
  }
});

test("an earlier body stays whole, and its history serves another API's key", () => {
  const first = jsonBody({ messages: ["é", 2], n: 1 }, "messages").body;
  expect(String(jsonBody({ input: ["é", 3] }, "input").body)).toBe('{"input":["é",3]}');
  expect(String(first)).toBe('{"messages":["é",2],"n":1}');
});

test("a body whose history is no list is left to the SDK", () => {
  expect(jsonBody({ input: "hi" }, "input")).toEqual({ body: { input: "hi" } });
});
