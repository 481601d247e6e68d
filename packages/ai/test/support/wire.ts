// Each API's stream, written out by hand from its SDK's types.
import { crc32 } from "node:zlib";
import { completeSimple } from "@pi/ai";
import { hello, modelOf } from "./messages.ts";
import { serve } from "./server.ts";

/** Base64, as Gemini and Bedrock require. */
export const SIGNATURE = "c2lnbmVk";

export const delta = (fields, reason = null) => ({ choices: [{ index: 0, delta: fields, finish_reason: reason }] });
export const geminiParts = (parts, finishReason?) => ({
  candidates: [{ content: { role: "model", parts }, finishReason }],
});

export function anthropicBlock(index, start, ...deltas) {
  return [
    { type: "content_block_start", index, content_block: start },
    ...deltas.map((each) => ({ type: "content_block_delta", index, delta: each })),
    { type: "content_block_stop", index },
  ];
}

export function responsesItem(index, item, deltaType?, words?) {
  return [
    { type: "response.output_item.added", output_index: index, item: { ...item, encrypted_content: undefined } },
    ...(deltaType
      ? [{ type: `response.${deltaType}.delta`, output_index: index, item_id: item.id, delta: words }]
      : []),
    { type: "response.output_item.done", output_index: index, item },
  ];
}

export function bedrockBlock(contentBlockIndex, start, ...deltas) {
  return [
    ...(start ? [{ contentBlockStart: { contentBlockIndex, start } }] : []),
    ...deltas.map((each) => ({ contentBlockDelta: { contentBlockIndex, delta: each } })),
    { contentBlockStop: { contentBlockIndex } },
  ];
}

const ARGS = '{"path":"a"}';

/**
 * `work` thinks, speaks and makes two calls. `end` reports 70 tokens of fresh input, 30 read from the cache and 20 of
 * output. `reasons` are the words for a normal end, the output limit and a filter.
 */
export const WIRES = {
  "openai-completions": {
    reasons: ["stop", "length", "content_filter"],
    say: (words) => [delta({ content: words })],
    work: [
      delta({ reasoning_content: "hm" }),
      delta({ content: "On it" }),
      ...[0, 1].map((index) => delta({ tool_calls: [{ index, id: `id${index}`, function: { name: "read" } }] })),
      ...[0, 1].map((index) => delta({ tool_calls: [{ index, function: { arguments: ARGS } }] })),
    ],
    end: (reason) => [
      delta({}, reason),
      {
        choices: [],
        usage: { prompt_tokens: 100, completion_tokens: 20, prompt_tokens_details: { cached_tokens: 30 } },
      },
      "[DONE]",
    ],
    failure: { error: { message: "Try later", code: 503 } },
    replayed: '"reasoning_content":"hm"',
  },
  "openai-responses": {
    reasons: [undefined, "max_output_tokens", "content_filter"],
    say: (words) => responsesItem(1, { type: "message", id: "msg_1", phase: "commentary" }, "output_text", words),
    get work() {
      const thought = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: SIGNATURE };
      const call = (n) => ({ type: "function_call", id: `fc_${n}`, call_id: `id${n}`, name: "read", arguments: ARGS });
      return [
        ...responsesItem(0, thought, "reasoning_summary_text", "hm"),
        ...this.say("On it"),
        ...[0, 1].flatMap((n) => responsesItem(n + 2, call(n), "function_call_arguments", ARGS)),
      ];
    },
    end: (reason, output = []) => [
      {
        type: reason ? "response.incomplete" : "response.completed",
        response: {
          output,
          incomplete_details: { reason },
          usage: { input_tokens: 100, output_tokens: 20, input_tokens_details: { cached_tokens: 30 } },
        },
      },
    ],
    failure: { type: "error", code: "server_error", message: "Try later" },
    replayed: `"encrypted_content":"${SIGNATURE}"`,
  },
  "anthropic-messages": {
    reasons: ["end_turn", "max_tokens", "refusal"],
    say: (words) => anthropicBlock(1, { type: "text", text: "" }, { type: "text_delta", text: words }),
    get work() {
      const json = { type: "input_json_delta", partial_json: ARGS };
      const thoughts = [
        { type: "thinking_delta", thinking: "hm" },
        { type: "signature_delta", signature: SIGNATURE },
      ];
      return [
        ...anthropicBlock(0, { type: "thinking", thinking: "" }, ...thoughts),
        ...this.say("On it"),
        ...[0, 1].flatMap((n) =>
          anthropicBlock(n + 2, { type: "tool_use", id: `id${n}`, name: "read", input: {} }, json),
        ),
      ];
    },
    end: (reason) => [
      {
        type: "message_delta",
        delta: { stop_reason: reason },
        usage: { input_tokens: 70, cache_read_input_tokens: 30, output_tokens: 20 },
      },
      { type: "message_stop" },
    ],
    failure: { type: "error", error: { type: "overloaded_error", message: "Try later" } },
    replayed: `{"type":"thinking","thinking":"hm","signature":"${SIGNATURE}"}`,
  },
  "google-generative-ai": {
    reasons: ["STOP", "MAX_TOKENS", "SAFETY"],
    say: (words) => [geminiParts([{ text: words }])],
    work: [
      geminiParts([{ text: "hm", thought: true }, { text: "On it" }]),
      geminiParts([
        { functionCall: { id: "id0", name: "read", args: { path: "a" } }, thoughtSignature: SIGNATURE },
        { functionCall: { id: "id1", name: "read", args: { path: "a" } } },
      ]),
    ],
    end: (reason) => [
      {
        ...geminiParts([{ text: "" }], reason),
        usageMetadata: {
          promptTokenCount: 100,
          cachedContentTokenCount: 30,
          candidatesTokenCount: 15,
          thoughtsTokenCount: 5,
        },
      },
    ],
    failure: { error: { code: 503, message: "Try later" } },
    replayed: `"thoughtSignature":"${SIGNATURE}"`,
  },
  "bedrock-converse-stream": {
    reasons: ["end_turn", "max_tokens", "guardrail_intervened"],
    say: (words) => bedrockBlock(1, undefined, { text: words }),
    get work() {
      return [
        ...bedrockBlock(
          0,
          undefined,
          { reasoningContent: { text: "hm" } },
          { reasoningContent: { signature: SIGNATURE } },
        ),
        ...this.say("On it"),
        ...[0, 1].flatMap((n) =>
          bedrockBlock(n + 2, { toolUse: { toolUseId: `id${n}`, name: "read" } }, { toolUse: { input: ARGS } }),
        ),
      ];
    },
    end: (stopReason) => [
      { messageStop: { stopReason } },
      { metadata: { usage: { inputTokens: 70, cacheReadInputTokens: 30, outputTokens: 20 } } },
    ],
    failure: { throttlingException: { message: "Try later" } },
    replayed: `{"text":"hm","signature":"${SIGNATURE}"}`,
  },
};

export const APIS = Object.keys(WIRES);

/** AWS event-stream framing: two lengths, a checksum, headers, the payload and a checksum of it all. */
function awsFrame(event) {
  const [[name, payload]] = Object.entries(event);
  const kind = name.endsWith("Exception") ? "exception" : "event";
  const header = (key, value) =>
    `${String.fromCharCode(key.length)}${key}\x07\x00${String.fromCharCode(value.length)}${value}`;
  const headers = Buffer.from(header(":message-type", kind) + header(`:${kind}-type`, name));
  const body = Buffer.from(JSON.stringify(payload));
  const word = (number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");
  const checked = (...parts) => Buffer.concat([...parts, word(crc32(Buffer.concat(parts)))]);
  return checked(checked(word(16 + headers.length + body.length), word(headers.length)), headers, body);
}

export function encode(api, events) {
  if (api === "bedrock-converse-stream") return Buffer.concat(events.map(awsFrame));
  return Buffer.from(
    events.map((event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`).join(""),
  );
}

export const streams = (api, events) => (response) => response.end(encode(api, events));

export const says = (api, words = "fine") =>
  streams(api, [...WIRES[api].say(words), ...WIRES[api].end(WIRES[api].reasons[0])]);

export const OPTIONS = { apiKey: "secret-key", env: { AWS_REGION: "us-east-1" } };

/** One request to a server that gives these answers. */
export async function ask(api, answers, { model = {}, context = hello, options = {} } = {}) {
  const server = await serve(...answers);
  const message = await completeSimple(modelOf(api, server.url, model), context, { ...OPTIONS, ...options });
  const { url: path, ...first } = server.requests[0] ?? {};
  return { message, ...server, ...first, path };
}

/** The request that would be sent, without sending it. */
export async function payloadOf(model, context = hello, options = {}) {
  let payload;
  const onPayload = (body) => {
    payload = body;
    throw new Error("seen");
  };
  const message = await completeSimple(model, context, { ...OPTIONS, ...options, onPayload });
  if (message.errorMessage !== "seen") throw new Error(message.errorMessage);
  return JSON.parse(JSON.stringify(payload));
}
