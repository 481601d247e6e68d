import type {
  ResponseOutputItem,
  ResponseStreamEvent,
  ResponseUsage,
  Response as WireResponse,
} from "openai/resources/responses/responses";
import { ProviderError, stoppedError, streamError } from "../failure.ts";
import type { Chunk, Model, StreamOptions } from "../types.ts";
import { defineAdapter } from "./adapter.ts";
import { jsonBody } from "./json-body.ts";
import { effortFor, holdsSchema, OPENAI_IMAGES, openAiClient, through } from "./openai-client.ts";
import { encodeRequest } from "./openai-responses-request.ts";
import type { ResponsesOptions } from "./options.ts";
import { strictSchema } from "./output-schema.ts";
import { reportedCost } from "./reported-cost.ts";
import { sendForEvents } from "./send.ts";
import { decodeStream } from "./sse.ts";
import { responsesEvents } from "./whole-reply.ts";

export const { stream, streamSimple } = defineAdapter<ResponsesOptions>({
  rules: () => ({ callId: /^[\w-]{1,64}$/, images: OPENAI_IMAGES }),
  translate: (model, options) => ({
    ...options,
    reasoningEffort: effortFor(model, options.reasoning),
    responseSchema: strictSchema(model, options, holdsSchema(model)),
  }),
  async chunks(given, context, options) {
    const model = given.api === "azure-openai-responses" ? onAzure(given, options) : given;
    const request = encodeRequest(model, context, options);
    const bytes = await sendForEvents(given, request, options, (fetch, body) =>
      openAiClient(model, options)
        .responses.create(body, { ...jsonBody(body, "input"), ...through(fetch) })
        .asResponse(),
    );
    return processResponsesStream(given, bytes, request.max_output_tokens);
  },
});

/** Azure serves the API under `/openai/v1` of a resource, and knows a model by its deployment's name. */
function onAzure(model: Model, { env = process.env }: StreamOptions): Model {
  if (!URL.canParse(model.baseUrl)) {
    throw new ProviderError("Azure needs a base URL, such as https://NAME.openai.azure.com", { kind: "invalid" });
  }
  const url = new URL(model.baseUrl);
  url.pathname = url.pathname.replace(/\/responses\/?$/, "");
  const version = url.searchParams.get("api-version") ?? env.AZURE_OPENAI_API_VERSION;
  // A dated version belongs to the older path.
  if (/^\/(openai\/?)?$/.test(url.pathname)) url.pathname = /^\d/.test(version ?? "") ? "/openai" : "/openai/v1";
  if (version) url.searchParams.set("api-version", version);
  const pairs = env.AZURE_OPENAI_DEPLOYMENT_NAME_MAP?.split(",").map((pair) =>
    pair.split("=").map((word) => word.trim()),
  );
  return { ...model, baseUrl: url.href, id: pairs?.find(([id]) => id === model.id)?.[1] ?? model.id };
}

type Key = string | number;

const DELTAS = new Map<string, "text" | "thinking" | "toolCall">([
  ["response.output_text.delta", "text"],
  ["response.reasoning_summary_text.delta", "thinking"],
  ["response.reasoning_text.delta", "thinking"],
  ["response.function_call_arguments.delta", "toolCall"],
]);

function processResponsesStream(
  model: Model,
  bytes: AsyncIterable<Uint8Array>,
  outputLimit?: number | null,
): AsyncIterable<Chunk[]> {
  const items = new ItemReader();

  function* read(event: ResponseStreamEvent): Generator<Chunk> {
    const type = DELTAS.get(event.type);
    if (type && "delta" in event && "item_id" in event) {
      yield items.delta(type, event.output_index ?? event.item_id, String(event.delta));
      return;
    }
    switch (event.type) {
      case "response.output_item.added":
        yield* items.open(event.output_index ?? idOf(event.item), event.item);
        break;
      case "response.reasoning_summary_part.added":
        if (event.summary_index > 0) yield items.delta("thinking", event.output_index ?? event.item_id, "\n\n");
        break;
      case "response.function_call_arguments.done":
        yield* items.complete("toolCall", event.output_index ?? event.item_id, event.arguments);
        break;
      case "response.output_item.done":
        yield* items.close(event.output_index ?? idOf(event.item), event.item);
        break;
      case "response.completed":
      case "response.incomplete":
      case "response.failed":
        if (event.response.usage) yield usageOf(model, event.response.usage);
        yield* items.closeAll(event.response.output ?? []);
        yield finish(event.type, event.response, items.refusal, outputLimit);
        break;
      case "error":
        throw streamError(event);
    }
  }

  return decodeStream(bytes, { read, eventsOfWhole: responsesEvents });
}

/** llama.cpp gives no `output_index`, so there the item's id is its key. */
const idOf = (item: ResponseOutputItem): string => item.id ?? ("call_id" in item ? String(item.call_id) : "");

/** An item comes as deltas, then whole, then again in the last event; a server may skip any of the three. */
class ItemReader {
  refusal = "";
  private readonly streamed = new Map<Key, string>();
  private readonly keys = new Map<string, Key>();
  private readonly closed = new Set<Key>();

  *open(key: Key, item: ResponseOutputItem): Generator<Chunk> {
    this.keys.set(idOf(item), key);
    if (item.type === "function_call") yield { type: "toolCall", key, delta: "", id: item.call_id, name: item.name };
    if (item.type === "reasoning") yield { type: "thinking", key, delta: "" };
  }

  delta(type: "text" | "thinking" | "toolCall", key: Key, delta: string): Chunk {
    this.streamed.set(key, (this.streamed.get(key) ?? "") + delta);
    return { type, key, delta };
  }

  /** Whatever the deltas left out. */
  *complete(type: "text" | "thinking" | "toolCall", key: Key, whole = ""): Generator<Chunk> {
    // Some gateways stream `{}` as a call's arguments, and give the real ones only at the end.
    if (type === "toolCall" && this.streamed.get(key) === "{}" && whole !== "{}") this.streamed.delete(key);
    const seen = this.streamed.get(key) ?? "";
    if (!this.closed.has(key) && whole.length > seen.length && whole.startsWith(seen)) {
      yield this.delta(type, key, whole.slice(seen.length));
    }
  }

  *close(key: Key, item: ResponseOutputItem): Generator<Chunk> {
    if (!this.closed.has(key)) yield* this.open(key, item);
    if (item.type === "function_call") {
      yield* this.complete("toolCall", key, item.arguments);
      yield { type: "end", key, signature: item.id };
    } else if (item.type === "reasoning") {
      const { status: _status, ...replayed } = item;
      const parts = item.summary?.length ? item.summary : (item.content ?? []);
      yield* this.complete("thinking", key, parts.map(({ text }) => text).join("\n\n"));
      yield { type: "end", key, signature: JSON.stringify(replayed) };
    } else if (item.type === "message") {
      const parts = item.content ?? [];
      this.refusal ||= parts.map((part) => (part.type === "refusal" ? part.refusal : "")).join("");
      yield* this.complete("text", key, parts.map((part) => (part.type === "output_text" ? part.text : "")).join(""));
      yield { type: "end", key, signature: JSON.stringify({ v: 1, id: item.id, phase: item.phase ?? undefined }) };
    }
    this.closed.add(key);
  }

  *closeAll(output: ResponseOutputItem[]): Generator<Chunk> {
    const onlyHere = this.keys.size === 0 && this.streamed.size === 0;
    for (const [index, item] of output.entries()) {
      const key = onlyHere ? index : this.keys.get(idOf(item));
      // Azure may hold back the encrypted reasoning until now.
      const late = item.type === "reasoning" && item.encrypted_content;
      if (key !== undefined && (late || !this.closed.has(key))) yield* this.close(key, item);
    }
  }
}

function finish(type: string, response: WireResponse, refusal: string, limit?: number | null): Chunk {
  const { status, error, incomplete_details, usage } = response;
  if (error || type === "response.failed" || status === "failed") throw streamError(error ?? "The response failed");
  if (refusal) throw stoppedError("refusal", refusal);
  // llama.cpp calls a reply complete even when the limit cut it.
  const atLimit = limit && usage?.output_tokens === limit;
  if (type === "response.completed" && status !== "incomplete" && !atLimit) return { type: "finish", reason: "stop" };
  const reason = incomplete_details?.reason ?? "max_output_tokens";
  if (reason !== "max_output_tokens") throw stoppedError(reason);
  return { type: "finish", reason: "length" };
}

function usageOf(model: Model, usage: ResponseUsage): Chunk {
  const details: { cached_tokens?: number; cache_write_tokens?: number } = usage.input_tokens_details ?? {};
  const cacheRead = details.cached_tokens ?? 0;
  const cacheWrite = details.cache_write_tokens ?? 0;
  const input = usage.input_tokens - cacheRead - cacheWrite;
  const reasoning = usage.output_tokens_details?.reasoning_tokens || undefined;
  return {
    type: "usage",
    usage: { input, output: usage.output_tokens, cacheRead, cacheWrite, reasoning },
    cost: reportedCost(model, usage),
  };
}
