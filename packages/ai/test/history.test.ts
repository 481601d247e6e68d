import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { call, hello, modelOf, png, reply, result, text, user } from "./support/messages.ts";
import { payloadOf } from "./support/wire.ts";

const of = (list, key) => list.flatMap((each) => each[key] ?? []);
const typed = (list, type) => list.filter((each) => each.type === type);
const filled = (words) => expect(words).toMatch(/\S/);

function expectIds(ids, rule) {
  for (const id of ids) expect(id).toMatch(rule);
  expect(new Set(ids).size).toBe(ids.length);
}

/** Roles take turns, from the user to the user, and each turn opens with the results of the calls before it. */
function expectTurns(messages, callsOf, resultOf) {
  expect(messages.length % 2).toBe(1);
  for (const [index, { role, content }] of messages.entries()) {
    expect(role).toBe(index % 2 ? "assistant" : "user");
    expect(content.length).toBeGreaterThan(0);
    const calls = index > 0 ? callsOf(messages[index - 1].content) : [];
    expect(content.map(resultOf)).toEqual([...calls, ...Array(content.length - calls.length).fill(undefined)]);
  }
  expectIds(
    messages.flatMap(({ content }) => callsOf(content)),
    /^[\w-]{1,64}$/,
  );
}

function chatRules({ messages }, idRule) {
  let open = [];
  for (const { role, content, tool_calls: calls = [], tool_call_id: id } of messages) {
    if (role === "tool") expect(id).toBe(open.shift());
    else {
      expect(open).toEqual([]);
      open = of(calls, "id");
    }
    for (const each of calls) expect(each.function.name).toMatch(/^[\w-]{1,64}$/);
    if (role === "user" && Array.isArray(content)) of(content, "text").forEach(filled);
    else if (calls.length === 0) filled(content);
  }
  expect(open).toEqual([]);
  expect(messages.at(-1).role).not.toBe("assistant");
  expectIds(of(of(messages, "tool_calls"), "id"), idRule);
}

const mistral = { requiresShortToolCallIds: true, requiresAssistantAfterToolResult: true };

const TARGETS = {
  "Chat Completions": [modelOf("openai-completions"), (body) => chatRules(body, /^.{1,40}$/)],
  Mistral: [
    modelOf("openai-completions", "", { compat: mistral }),
    (body) => {
      chatRules(body, /^[a-zA-Z0-9]{9}$/);
      expect(of(body.messages, "role").join()).not.toContain("tool,user");
    },
  ],
  Responses: [
    modelOf("openai-responses"),
    ({ input }) => {
      const ids = of(typed(input, "function_call"), "call_id");
      expectIds(ids, /^[\w-]{1,64}$/);
      expect(of(typed(input, "function_call_output"), "call_id")).toEqual(ids);
      for (const [index, item] of input.entries()) {
        if (item.type === "function_call" && item.id) expect(item.id).toMatch(/^fc_/);
        if (item.type === "function_call_output") expect(item.output.length).toBeGreaterThan(0);
        if (item.type !== "reasoning") continue;
        filled(item.encrypted_content);
        expect(input[index + 1].type).toMatch(/^(reasoning|message|function_call)$/);
      }
    },
  ],
  Anthropic: [
    modelOf("anthropic-messages"),
    (body) => {
      expectTurns(
        body.messages,
        (content) => of(typed(content, "tool_use"), "id"),
        (block) => block.tool_use_id,
      );
      const blocks = of(body.messages, "content");
      of([...blocks, ...of(blocks, "content")], "text").forEach(filled);
      for (const block of typed(blocks, "thinking")) filled(block.signature);
      for (const block of typed(blocks, "tool_result")) expect(block.content.length).toBeGreaterThan(0);
      expect(
        typed(
          of(
            blocks.filter((block) => block.is_error),
            "content",
          ),
          "image",
        ),
      ).toEqual([]);
      expect(JSON.stringify(body).match(/cache_control/g).length).toBeLessThanOrEqual(4);
    },
  ],
  Gemini: [
    modelOf("google-generative-ai", "", { id: "gemini-3-flash" }),
    ({ contents }) => {
      expect([contents[0].role, contents.at(-1).role]).toEqual(["user", "user"]);
      for (const [index, { parts }] of contents.entries()) {
        expect(parts.length).toBeGreaterThan(0);
        for (const part of parts) if ("text" in part && !part.thoughtSignature) filled(part.text);
        const calls = of(contents[index - 1]?.parts ?? [], "functionCall").map(({ id, name }) => [id, name]);
        expect(of(parts, "functionResponse").map(({ id, name }) => [id, name])).toEqual(calls);
        if (calls.length > 0) expect(parts).toHaveLength(calls.length);
        const first = parts.find((part) => part.functionCall);
        if (first) expect([contents[index - 1].role, typeof first.thoughtSignature]).toEqual(["user", "string"]);
      }
    },
  ],
  Bedrock: [
    modelOf("bedrock-converse-stream", "", { id: "us.anthropic.claude-sonnet-4-5-v1:0" }),
    ({ messages, toolConfig }) => {
      expectTurns(
        messages,
        (content) => of(of(content, "toolUse"), "toolUseId"),
        (block) => block.toolResult?.toolUseId,
      );
      const blocks = of(messages, "content");
      of([...blocks, ...of(of(blocks, "toolResult"), "content")], "text").forEach(filled);
      for (const thought of of(of(blocks, "reasoningContent"), "reasoningText")) filled(thought.signature);
      expect(JSON.stringify(of(blocks, "toolUse"))).not.toContain('"":');
      if (of(blocks, "toolUse").length > 0) expect(toolConfig.tools.length).toBeGreaterThan(0);
    },
  ],
};

function histories(model) {
  const words = fc.constantFrom("", " \n", "words", "cut \ud83d", "😀");
  const id = fc.constantFrom("", "a", "b", "call_1|fc_2", "functions.read:0", "x".repeat(80), "c00000001");
  const parts = fc.array(fc.oneof(words.map(text), fc.constantFrom(png(), { ...png(), data: "bm90IGFuIGltYWdl" })), {
    maxLength: 3,
  });
  const blocks = (mark) => {
    const signature = fc.constantFrom(
      undefined,
      mark,
      JSON.stringify({ type: "reasoning", id: "rs_1", encrypted_content: mark }),
    );
    const block = fc.oneof(
      fc.record({ type: fc.constant("text"), text: words, textSignature: signature }),
      fc.record({ type: fc.constant("thinking"), thinking: words, thinkingSignature: signature }),
      fc.record({
        type: fc.constant("toolCall"),
        id,
        name: fc.constantFrom("read", "", "a b.c"),
        arguments: fc.dictionary(words, words, { maxKeys: 2 }),
        thoughtSignature: signature,
      }),
    );
    return fc.array(block, { maxLength: 4 });
  };
  const message = fc.oneof(
    fc.oneof(words, parts).map(user),
    blocks("own").map((content) => reply(model, content)),
    blocks("FOREIGN").map((content) => reply({ ...model, provider: "other" }, content)),
    fc
      .constantFrom("error", "aborted")
      .map((stopReason) => reply(model, [text("FOREIGN half"), call("a")], { stopReason })),
    fc.tuple(id, parts, fc.boolean()).map((args) => result(...args)),
  );
  return fc.array(message, { maxLength: 12, size: "max" });
}

const SEEDED = { seed: 7, numRuns: 150 };

describe.each(Object.entries(TARGETS))("%s", (_, [model, expectRules]) => {
  test("accepts any history, which is left as it was", () =>
    fc.assert(
      fc.asyncProperty(histories(model), async (messages) => {
        const before = JSON.stringify(messages);
        const body = await payloadOf(model, { systemPrompt: "Be brief.", messages });
        expectRules(body);
        expect(JSON.stringify(body)).not.toMatch(/FOREIGN|\\ud83d|bm90IGFu/);
        expect(JSON.stringify(messages)).toBe(before);
      }),
      SEEDED,
    ));

  test("each request extends the last, apart from the cache markers", () =>
    fc.assert(
      fc.asyncProperty(histories(model), async (history) => {
        const listOf = async (messages) => {
          const body = await payloadOf(model, { ...hello, messages });
          const json = JSON.stringify(body.messages ?? body.input ?? body.contents);
          return json.replace(/,"cache_control":{.*?}|,{"cachePoint":{.*?}}/g, "");
        };
        const messages = [user("start"), ...history];
        const longer = await listOf([...messages, reply(model, [call("a")]), result("a")]);
        const prefix = (await listOf(messages)).slice(0, -1);
        expect(longer.slice(0, prefix.length)).toBe(prefix);
      }),
      { ...SEEDED, numRuns: 60 },
    ));
});

describe("repair", () => {
  const model = modelOf("anthropic-messages");
  const sent = async (messages, overrides = {}) =>
    (await payloadOf({ ...model, ...overrides }, { messages }, { cacheRetention: "none" })).messages;

  test("a result finds its call past a user message, and a lost one is marked", async () => {
    const messages = await sent([user("go"), reply(model, [call("a"), call("b")]), user("wait"), result("b")]);
    expect(messages[2].content).toMatchObject([
      { tool_use_id: "a", is_error: true },
      { tool_use_id: "b", content: [{ text: "alpha" }] },
      { text: "wait" },
    ]);
  });

  test.each([
    ["for a text-only model", png(), { input: ["text"] }, /only text/],
    ["too heavy", png(1, 4e6), {}, /too large/],
    ["too wide", png(8001), {}, /8000 pixels/],
  ])("an image %s becomes a note", async (_, image, overrides, note) => {
    expect((await sent([user([image])], overrides))[0].content[0].text).toMatch(note);
  });

  test("a mislabelled image gets its real type", async () => {
    expect((await sent([user([{ ...png(), mimeType: "image/jpeg" }])]))[0].content[0].source.media_type).toBe(
      "image/png",
    );
  });

  test("past the request's limit the oldest images go", async () => {
    const [{ content }] = await sent([user(Array(102).fill(png()))]);
    expect(of(content, "type")).toEqual(["text", "text", ...Array(100).fill("image")]);
  });
});
