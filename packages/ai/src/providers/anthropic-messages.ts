import { BaseAnthropic } from "@anthropic-ai/sdk/client";
import type {
  ContentBlock,
  MessageDeltaUsage,
  RawMessageDeltaEvent,
  RawMessageStreamEvent,
  Usage,
} from "@anthropic-ai/sdk/resources/messages";
import { stoppedError } from "../failure.ts";
import { LONGEST_TIMER_MS } from "../http.ts";
import type { Chunk, Model } from "../types.ts";
import { defineAdapter } from "./adapter.ts";
import { encodeRequest } from "./anthropic-messages-request.ts";
import { BINDING_BETA, CLAUDE_IMAGES, claudeThinking, claudeVersion, thinkingWithBinding } from "./claude.ts";
import { jsonBody } from "./json-body.ts";
import type { AnthropicOptions } from "./options.ts";
import { strictSchema } from "./output-schema.ts";
import { reportedCost } from "./reported-cost.ts";
import { type Fetch, requestHeaders, sendForEvents, withoutHeadersFrom } from "./send.ts";
import { type Decoder, decodeStream } from "./sse.ts";
import { anthropicEvents } from "./whole-reply.ts";

const BASE_URL = "https://api.anthropic.com";

export const { stream, streamSimple } = defineAdapter<AnthropicOptions>({
  rules: () => ({ callId: /^[\w-]{1,64}$/, images: CLAUDE_IMAGES }),
  translate: (model, options) => ({
    ...options,
    ...claudeThinking(model, options),
    responseSchema: strictSchema(model, options, baseUrlOf(model) === BASE_URL && claudeVersion(model) >= 4.5),
  }),
  async chunks(model, context, options) {
    const bytes = await sendForEvents(model, encodeRequest(model, context, options), options, (fetch, body) =>
      createClient(model, options, fetch)
        .post("/v1/messages", { ...jsonBody(body, "messages"), stream: true })
        .asResponse(),
    );
    return decodeStream(bytes, createDecoder(model));
  },
});

/** People often write the version into the base URL, as the OpenAI-style APIs want. */
const baseUrlOf = (model: Model) => model.baseUrl.replace(/(\/v1)?\/*$/, "") || BASE_URL;

/** The base class spares loading every other endpoint. Every setting is given, so none comes from the environment. */
function createClient(model: Model, options: AnthropicOptions, fetch: Fetch): BaseAnthropic {
  return new BaseAnthropic({
    baseURL: baseUrlOf(model),
    // Without a key the SDK would look for credentials of its own; the headers below decide what is sent.
    apiKey: "unused",
    defaultHeaders: {
      ...(model.provider !== "anthropic" && withoutHeadersFrom("ANTHROPIC_CUSTOM_HEADERS")),
      // Compatible servers know only this version, with its `x-api-key`; it also still takes a temperature.
      "anthropic-version": "2023-06-01",
      "x-stainless-timeout": null,
      authorization: null,
      "x-api-key": options.apiKey || null,
      ...requestHeaders(model, options),
      ...betaHeader(model, options),
    },
    fetch,
    maxRetries: 0,
    timeout: LONGEST_TIMER_MS,
    streamIdleTimeout: null,
    openTelemetry: false,
    logLevel: "off",
  });
}

/** Adds our beta to those that the user has asked for. */
function betaHeader(model: Model, options: AnthropicOptions): Record<string, string> {
  if (!thinkingWithBinding(model, options)) return {};
  const fromVariable = model.provider === "anthropic" ? process.env.ANTHROPIC_CUSTOM_HEADERS : undefined;
  const given = Object.entries(requestHeaders(model, options)).findLast(([name]) => /^anthropic-beta$/i.test(name));
  const [name = "anthropic-beta", betas = /^\s*anthropic-beta\s*:(.*)/im.exec(fromVariable ?? "")?.[1]] = given ?? [];
  return { [name]: betas ? `${betas.trim()},${BINDING_BETA}` : BINDING_BETA };
}

/** What a block needs when it stops. */
interface OpenBlock {
  start: ContentBlock;
  signature: string;
  streamed: boolean;
}

function createDecoder(model: Model): Decoder<RawMessageStreamEvent> {
  const blocks = new Map<number, OpenBlock>();
  let stop: Partial<RawMessageDeltaEvent.Delta> = {};

  function* read(event: RawMessageStreamEvent): Generator<Chunk> {
    if (event.type === "content_block_delta") {
      const { index: key, delta } = event;
      const block = blocks.get(key);
      if (delta.type === "text_delta") yield { type: "text", key, delta: delta.text };
      else if (delta.type === "thinking_delta") yield { type: "thinking", key, delta: delta.thinking };
      else if (delta.type === "signature_delta" && block) block.signature += delta.signature;
      else if (delta.type === "input_json_delta" && block?.start.type === "tool_use") {
        block.streamed ||= delta.partial_json !== "";
        yield { type: "toolCall", key, delta: delta.partial_json };
      }
    } else if (event.type === "content_block_start") {
      blocks.set(event.index, { start: event.content_block, signature: "", streamed: false });
      yield* startBlock(event.index, event.content_block);
    } else if (event.type === "content_block_stop") {
      yield* stopBlock(event.index, blocks.get(event.index));
    } else if (event.type === "message_start") {
      yield usageOf(model, event.message?.usage);
    } else if (event.type === "message_delta") {
      if (event.delta?.stop_reason) stop = event.delta;
      yield usageOf(model, event.usage);
    } else if (event.type === "message_stop") {
      yield finish(stop);
    }
  }

  return { read, ignoresDone: true, eventsOfWhole: anthropicEvents };
}

function* startBlock(key: number, block: ContentBlock): Generator<Chunk> {
  if (block.type === "text") yield { type: "text", key, delta: block.text ?? "" };
  if (block.type === "thinking") yield { type: "thinking", key, delta: block.thinking ?? "" };
  if (block.type === "redacted_thinking") yield { type: "thinking", key, delta: "" };
  if (block.type === "tool_use") yield { type: "toolCall", key, delta: "", id: block.id, name: block.name };
}

function* stopBlock(key: number, block: OpenBlock | undefined): Generator<Chunk> {
  const start = block?.start;
  // Some proxies put all the arguments in the block's start.
  if (start?.type === "tool_use" && !block?.streamed)
    yield { type: "toolCall", key, delta: JSON.stringify(start.input ?? {}) };
  if (start?.type === "redacted_thinking") yield { type: "end", key, signature: start.data, redacted: true };
  else
    yield { type: "end", key, signature: start?.type === "thinking" ? block?.signature || start.signature : undefined };
}

function finish({ stop_reason: reason, stop_details: details }: Partial<RawMessageDeltaEvent.Delta>): Chunk {
  if (reason === "max_tokens" || reason === "model_context_window_exceeded")
    return { type: "finish", reason: "length" };
  if (!reason || ["end_turn", "stop_sequence", "tool_use"].includes(reason)) return { type: "finish", reason: "stop" };
  throw stoppedError(reason, details && "explanation" in details ? details.explanation : undefined);
}

/** Counts are running totals. A later event may hold null or 0 for one that it does not repeat. */
function usageOf(model: Model, usage: Partial<Usage | MessageDeltaUsage> | undefined): Chunk {
  const lasting = usage && "cache_creation" in usage ? usage.cache_creation?.ephemeral_1h_input_tokens : undefined;
  return {
    type: "usage",
    cost: reportedCost(model, usage),
    usage: {
      input: usage?.input_tokens || undefined,
      output: usage?.output_tokens || undefined,
      cacheRead: usage?.cache_read_input_tokens || undefined,
      cacheWrite: usage?.cache_creation_input_tokens || undefined,
      cacheWrite1h: lasting || undefined,
      reasoning: usage?.output_tokens_details?.thinking_tokens || undefined,
    },
  };
}
