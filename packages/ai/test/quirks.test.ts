import { setImmediate } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { call, hello, modelOf, png, reply, result, text, user } from "./support/messages.ts";
import { answer } from "./support/server.ts";
import {
  anthropicBlock,
  ask,
  bedrockBlock,
  delta,
  encode,
  geminiParts,
  responsesItem,
  SIGNATURE,
  says,
  streams,
  WIRES,
} from "./support/wire.ts";

const read = async (api, events, settings?) => (await ask(api, [streams(api, events)], settings)).message;

async function replay(api, message) {
  const results = message.content.filter(({ type }) => type === "toolCall").map(({ id }) => result(id));
  return (
    await ask(api, [says(api)], { context: { messages: [...hello.messages, message, ...results, user("next")] } })
  ).body;
}

describe("Chat Completions", () => {
  const api = "openai-completions";
  const piece = (index, id, name, args) => delta({ tool_calls: [{ index, id, function: { name, arguments: args } }] });
  const _ = undefined;

  test.each([
    ["no index", [piece(_, "a", "f", '{"n"'), piece(_, _, _, ":1}"), piece(_, "b", "f", '{"n":2}')]],
    ["index 0 throughout", [piece(0, "a", "f", '{"n":1}'), piece(0, "b", "f", ""), piece(0, _, _, '{"n":2}')]],
    ["neither index nor id", [piece(_, _, "f", '{"n":1}'), piece(_, _, "f", '{"n":2}')]],
    ["one id for both", [piece(0, "a", "f", '{"n":1}'), piece(1, "a", "f", '{"n":2}')]],
    ["a new id in each piece", [piece(0, "a", "f", '{"n"'), piece(0, "b", "", ":1}"), piece(1, "c", "f", '{"n":2}')]],
    [
      "the name in each piece",
      [piece(0, "a", "f", '{"n":'), piece(0, "a", "f", "1}"), piece(0, "a", "f", ""), piece(1, "b", "f", '{"n":2}')],
    ],
    [
      "pieces interleaved by id",
      [piece(_, "a", "f", '{"n":'), piece(_, "b", "f", '{"n":'), piece(_, "a", _, "1}"), piece(_, "b", _, "2}")],
    ],
    ["a late name", [piece(0, "a", _, '{"n":'), piece(0, _, "f", "1}"), piece(1, "b", "f", { n: 2 })]],
    [
      "text between pieces",
      [piece(0, "a", "f", '{"n":'), delta({ content: "so" }), piece(0, _, "", "1}"), piece(1, "b", "f", '{"n":2}')],
    ],
  ])("two calls with %s", async (_name, events) => {
    const message = await read(api, [...events, delta({}, "stop"), "[DONE]"]);
    const calls = message.content.filter(({ type }) => type === "toolCall");
    expect(calls).toMatchObject([1, 2].map((n) => ({ name: "f", arguments: { n } })));
    expect([message.stopReason, new Set(calls.map(({ id }) => id)).size]).toEqual(["toolUse", 2]);
  });

  test.each([
    'event: error\ndata: {"message":"boom"}',
    "event: error\ndata: boom",
    'data: {"object":"error","message":"boom"}',
    'error: {"code":500,"message":"boom"}',
    '{"error":{"message":"boom"}}',
  ])("[DONE] does not make a whole reply of one that broke off with %s", async (error) => {
    const body = `${encode(api, [delta({ content: "half" })])}${error}\n\ndata: [DONE]\n\n`;
    expect((await ask(api, [answer(200, body)])).message).toMatchObject({ stopReason: "error", errorMessage: "boom" });
  });

  test("an unknown price stays unknown when the server sends no usage", async () => {
    const message = await read(api, [delta({ content: "hi" }, "stop")], { model: { cost: undefined } });
    expect(message.usage.cost.unknown).toBe(true);
  });

  test("a refused image is left out of the history, but not out of the question that came with it", async () => {
    const answers = [answer(500, { error: { message: "image input is not supported" } }), says(api)];
    const chain = [user("look"), reply(modelOf(api), [call("a")]), result("a", [png()])];
    const { message, requests } = await ask(api, answers, { context: { messages: chain } });
    expect([message.stopReason, ...requests.map(({ raw }) => raw.includes("image_url"))]).toEqual([
      "stop",
      true,
      false,
    ]);
    const asked = await ask(api, answers, { context: { messages: [user([text("what is this?"), png()])] } });
    expect(asked.message.failure).toEqual({ kind: "invalid", status: 500 });
  });

  test("null chunks, missing choices, usage in the choice and no finish reason are accepted", async () => {
    const usage = { prompt_tokens: 10, completion_tokens: 2, prompt_cache_hit_tokens: 4 };
    const message = await read(api, [
      "null",
      {},
      delta({ reasoning: "hm", content: "yes" }),
      { choices: [{ usage }] },
      "[DONE]",
    ]);
    expect(message).toMatchObject({
      stopReason: "stop",
      content: [{ thinking: "hm" }, { text: "yes" }],
      usage: { input: 6, cacheRead: 4 },
    });
  });

  test.each(["\r\n", "\r", "\n"])("lines that end in %j and arrive a byte at a time are read whole", async (ending) => {
    const bytes = Buffer.from(
      `\ufeff: ping\n\n${encode(api, [delta({ content: "é😀" }, "stop")])}`.replaceAll("\n", ending),
    );
    const drip = async (response) => {
      for (const byte of bytes) await setImmediate(response.write(Buffer.of(byte)));
      response.end();
    };
    expect((await ask(api, [drip])).message).toMatchObject({ stopReason: "stop", content: [{ text: "é😀" }] });
  });

  test("a server that stays open after [DONE] is not waited for", async () => {
    const { message } = await ask(api, [
      (response) => response.write(encode(api, [delta({ content: "a" }), "[DONE]"])),
    ]);
    expect(message.stopReason).toBe("stop");
  });

  test.each([
    [delta({}, "network_error"), "transient", /network_error/],
    [delta({ refusal: "I will not" }, "stop"), "invalid", /I will not/],
    [{ error: { code: 402, message: "out of credit" } }, "quota", /^out of credit$/],
  ])("%j is an error", async (event, kind, words) => {
    const message = await read(api, [event, "[DONE]"]);
    expect(message).toMatchObject({ failure: { kind }, errorMessage: expect.stringMatching(words) });
  });

  test("Mistral's thinking comes as content", async () => {
    const message = await read(api, [
      delta({ content: [{ type: "thinking", thinking: [{ text: "hm" }] }] }),
      delta({ content: "a" }, "stop"),
    ]);
    expect(message.content).toMatchObject([{ thinking: "hm" }, { text: "a" }]);
  });

  test("OpenRouter's reasoning details go back in order, each with its own signature", async () => {
    const detail = (fields) => ({ type: "reasoning.text", index: 0, ...fields });
    const encrypted = { type: "reasoning.encrypted", data: "x" };
    const pieces = [
      detail({ text: "a" }),
      detail({ text: "b" }),
      detail({ signature: "1" }),
      detail({ text: "c", signature: "2" }),
      encrypted,
    ];
    const message = await read(api, [
      ...pieces.map((each) => delta({ reasoning: each.text, reasoning_details: [each] })),
      delta({ content: "ok" }, "stop"),
    ]);
    expect(message.content[0].thinking).toBe("abc");
    expect((await replay(api, message)).messages[1].reasoning_details).toEqual([
      detail({ text: "ab", signature: "1" }),
      pieces[3],
      encrypted,
    ]);
  });

  test("a chat template that needs roles to alternate gets them so", async () => {
    const refusal = answer(500, { error: { message: "Conversation roles must alternate user/assistant" } });
    const { requests } = await ask(api, [refusal, says(api)], { context: { messages: [user("a"), user("b")] } });
    expect(requests[1].body.messages.map(({ role }) => role)).toEqual(["user", "assistant", "user"]);
  });
});

describe("Responses", () => {
  const api = "openai-responses";
  const { end, say } = WIRES[api];
  const item = { type: "function_call", id: "fc_1", call_id: "a", name: "read", arguments: '{"n":1}' };

  test.each([
    ["only when it is done, with no index", [...responsesItem(undefined, item), ...end(undefined, [item])]],
    ["only in the last event", end(undefined, [item])],
  ])("a call that is whole %s is read once", async (_, events) => {
    expect((await read(api, events)).content).toMatchObject([{ id: "a", arguments: { n: 1 } }]);
  });

  test("reasoning that is encrypted only at the end is replayed with the ids and phase of what followed", async () => {
    const thought = { type: "reasoning", id: "rs_1", summary: [] };
    const sealed = { ...thought, encrypted_content: SIGNATURE };
    const message = await read(api, [
      ...responsesItem(0, thought),
      ...say("a"),
      ...responsesItem(2, item),
      ...end(undefined, [sealed]),
    ]);
    expect((await replay(api, message)).input.slice(1, 4)).toMatchObject([
      sealed,
      { id: "msg_1", phase: "commentary" },
      item,
    ]);
  });

  test("a reply that is called complete at exactly the output limit was cut", async () => {
    expect((await read(api, [...say("half"), ...end()], { options: { maxTokens: 20 } })).stopReason).toBe("length");
  });

  test("a failed response is classified by its code", async () => {
    const error = { code: "context_length_exceeded", message: "Too much" };
    expect((await read(api, [{ type: "response.failed", response: { error } }])).failure.kind).toBe("overflow");
  });
});

test("Anthropic: redacted thinking, blocks that start whole, unknown events and the hour cache", async () => {
  const api = "anthropic-messages";
  const blocks = [
    { type: "redacted_thinking", data: "hidden" },
    { type: "thinking", thinking: "", signature: SIGNATURE },
    { type: "text", text: "whole" },
    { type: "tool_use", id: "a", name: "read", input: { n: 1 } },
  ];
  const usage = { cache_creation_input_tokens: 14, cache_creation: { ephemeral_1h_input_tokens: 10 } };
  const opening = [{ type: "message_start", message: { usage } }, { type: "novel" }];
  const message = await read(api, [
    ...opening,
    ...blocks.flatMap((block, n) => anthropicBlock(n, block)),
    ...WIRES[api].end("tool_use"),
  ]);
  expect(message.usage.cost.cacheWrite).toBe(4 * 1.25 + 10 * 2);
  expect((await replay(api, message)).messages[1].content).toEqual(blocks);
});

describe("Gemini", () => {
  const api = "google-generative-ai";

  test("a signature on an empty part is kept, and a call without an id goes back without one", async () => {
    const parts = [{ functionCall: { name: "read", args: {} } }, { text: "", thoughtSignature: "a-_b" }];
    const { contents } = await replay(api, await read(api, [geminiParts(parts, "STOP")]));
    expect(contents[1].parts).toEqual(parts);
    expect(contents[2].parts).toEqual([{ functionResponse: { name: "read", response: { output: "alpha" } } }]);
  });

  test("a reply that is stopped keeps what came before", async () => {
    const message = await read(api, [geminiParts([{ text: "half", thoughtSignature: "a-_b" }], "SAFETY")]);
    expect(message).toMatchObject({ stopReason: "error", content: [{ text: "half", textSignature: "a-_b" }] });
  });

  test("a blocked prompt, and an error outside any event, are errors", async () => {
    expect((await read(api, [{ promptFeedback: { blockReason: "BLOCKLIST" } }])).errorMessage).toContain("BLOCKLIST");
    const body = encode(api, WIRES[api].say("a")) + JSON.stringify({ error: { code: 503, message: "Busy" } }, null, 2);
    expect((await ask(api, [answer(200, body)])).message).toMatchObject({
      errorMessage: "Busy",
      failure: { status: 503 },
    });
  });
});

test("a [DONE] that a gateway adds does not end an Anthropic reply", async () => {
  const api = "anthropic-messages";
  const { say, end, reasons } = WIRES[api];
  const body = `${encode(api, say("a"))}data: [DONE]\n\n${encode(api, end(reasons[0]))}`;
  expect((await ask(api, [answer(200, body)])).message).toMatchObject({ stopReason: "stop", content: [{ text: "a" }] });
});

test("Bedrock replays redacted reasoning", async () => {
  const api = "bedrock-converse-stream";
  const block = { reasoningContent: { redactedContent: SIGNATURE } };
  const message = await read(api, [
    ...bedrockBlock(0, undefined, block),
    ...WIRES[api].say("a"),
    ...WIRES[api].end("end_turn"),
  ]);
  expect((await replay(api, message)).messages[1].content[0]).toEqual(block);
});
