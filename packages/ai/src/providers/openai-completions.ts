import type { CompletionUsage } from "openai/resources/completions";
import { stoppedError, streamError } from "../failure.ts";
import { resolveThinking, thinkingBudget } from "../thinking.ts";
import type { Chunk, Model } from "../types.ts";
import { defineAdapter } from "./adapter.ts";
import { jsonBody } from "./json-body.ts";
import { effortFor, holdsSchema, isOpenAi, OPENAI_IMAGES, openAiClient, through } from "./openai-client.ts";
import { encodeRequest, REASONING_FIELDS } from "./openai-completions-request.ts";
import type { CompletionsOptions } from "./options.ts";
import { strictSchema } from "./output-schema.ts";
import { reportedCost } from "./reported-cost.ts";
import { sendForEvents } from "./send.ts";
import { type Decoder, decodeStream } from "./sse.ts";
import { completionEvents } from "./whole-reply.ts";

export const { stream, streamSimple } = defineAdapter<CompletionsOptions>({
  rules: ({ compat }) => ({
    callId: compat?.requiresShortToolCallIds ? /^[a-zA-Z0-9]{9}$/ : /^[\w.:-]{1,40}$/,
    images: OPENAI_IMAGES,
  }),
  maxTools: (model) => (isOpenAi(model) || model.provider === "openai" ? 128 : undefined),
  translate: (model, options) => ({
    ...options,
    reasoningEffort: effortFor(model, options.reasoning),
    thinkingBudget: thinkingBudget(resolveThinking(model, options.reasoning).level, options),
    responseSchema: strictSchema(model, options, holdsSchema(model)),
  }),
  async chunks(model, context, options) {
    const request = (settings: typeof options) =>
      sendForEvents(model, encodeRequest(model, context, settings), options, (fetch, body) =>
        openAiClient(model, options)
          .chat.completions.create(body, { ...jsonBody(body, "messages"), ...through(fetch) })
          .asResponse(),
      );
    const bytes = await request(options).catch((error: Error) => {
      // Some chat templates, such as Gemma's and Mistral's, raise this after any reply that failed.
      if (!/roles must alternate/i.test(error.message)) throw error;
      return request({ ...options, alternateRoles: true });
    });
    return decodeStream(bytes, createDecoder(model));
  },
});

// The SDK's chunk type describes OpenAI alone. These add what compatible servers send, and what they leave out.
type WireUsage = Partial<CompletionUsage> & { prompt_cache_hit_tokens?: number; cached_tokens?: number };
type Detail = { type?: string; index?: number; text?: string; summary?: string; signature?: string };

interface Fragment {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: string | object | null };
  extra_content?: { google?: { thought_signature?: string } };
}

interface Delta extends Partial<Record<(typeof REASONING_FIELDS)[number], string | null>> {
  content?: string | null | { text?: string; thinking?: { text?: string }[] }[];
  refusal?: string | null;
  reasoning_details?: Detail[] | null;
  tool_calls?: Fragment[] | null;
  function_call?: Fragment["function"];
}

interface Choice {
  delta?: Delta | null;
  /** In place of deltas, from a server that sends the reply whole. */
  message?: Delta | null;
  finish_reason?: string | null;
  usage?: WireUsage;
  error?: unknown;
}

interface Event {
  choices?: Choice[] | null;
  usage?: WireUsage | null;
  x_groq?: { usage?: WireUsage };
}

function createDecoder(model: Model): Decoder<Event> {
  const reply = new ReplyReader();
  let reason: string | undefined;
  let refusal = "";
  let hasStreamed = false;

  function* read(event: Event): Generator<Chunk> {
    const choice = event.choices?.[0];
    const usage = event.usage ?? choice?.usage ?? event.x_groq?.usage;
    if (usage) yield usageOf(model, usage);
    if (choice?.error) throw streamError(choice.error);
    // A server that streams may repeat the whole message at the end.
    const whole = hasStreamed ? undefined : asDelta(choice?.message);
    const delta = choice?.delta ?? whole ?? {};
    for (const chunk of reply.read(delta)) {
      hasStreamed = true;
      yield chunk;
    }
    refusal += delta.refusal ?? "";
    reason = choice?.finish_reason || reason;
  }

  function* end(sawDone: boolean): Generator<Chunk> {
    if (sawDone || model.compat?.supportsFinishReason === false) reason ??= "stop";
    if (!reason) return;
    if (refusal) throw stoppedError("refusal", refusal);
    if (/filter|error|sensitive|safety|refusal|abort|insufficient/i.test(reason)) throw stoppedError(reason);
    yield* reply.end();
    yield { type: "finish", reason: /length|max_tokens/i.test(reason) ? "length" : "stop" };
  }

  return { read, end, eventsOfWhole: completionEvents };
}

function asDelta(message: Choice["message"]): Delta | undefined {
  if (!message) return undefined;
  return { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) };
}

function usageOf(model: Model, usage: WireUsage): Chunk {
  const details: { cached_tokens?: number; cache_write_tokens?: number } = usage.prompt_tokens_details ?? {};
  const cacheRead = details.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens ?? 0;
  const cacheWrite = details.cache_write_tokens ?? 0;
  const prompt = usage.prompt_tokens ?? 0;
  const completion = usage.completion_tokens ?? 0;
  const reasoning = usage.completion_tokens_details?.reasoning_tokens || undefined;
  // xAI counts reasoning beside the completion, not inside it.
  const output =
    reasoning && usage.total_tokens === prompt + completion + reasoning ? completion + reasoning : completion;
  const input = prompt - cacheRead - cacheWrite;
  return {
    type: "usage",
    usage: { input, output, cacheRead, cacheWrite, reasoning },
    cost: reportedCost(model, usage),
  };
}

interface Call {
  key: number;
  index: Fragment["index"];
  id: Fragment["id"];
  name?: string;
  /** The last piece of its arguments. */
  tail: string;
  /** The length of its arguments so far. */
  length: number;
  signature?: string;
}

/** The API has no blocks, so this works out where each one starts and ends. */
class ReplyReader {
  private writing?: "text" | "thinking";
  private thought = false;
  private reasoningField?: string;
  private readonly details: Detail[] = [];
  private readonly calls: Call[] = [];

  read(delta: Delta): Chunk[] {
    const chunks: Chunk[] = [];
    const field = REASONING_FIELDS.find((name) => delta[name]);
    this.reasoningField ??= field;
    if (field) this.write(chunks, "thinking", delta[field]);
    for (const detail of delta.reasoning_details ?? []) {
      if (!field) this.write(chunks, "thinking", detail.text ?? detail.summary);
      this.addDetail(detail);
    }
    if (!Array.isArray(delta.content)) this.write(chunks, "text", delta.content);
    else {
      for (const part of delta.content) {
        this.write(chunks, "thinking", part.thinking?.map(({ text }) => text).join(""));
        this.write(chunks, "text", part.text);
      }
    }
    for (const fragment of delta.tool_calls ?? []) this.addFragment(chunks, fragment);
    if (delta.function_call?.name || delta.function_call?.arguments)
      this.addFragment(chunks, { function: delta.function_call });
    return chunks;
  }

  *end(): Generator<Chunk> {
    const signature = this.details.length > 0 ? JSON.stringify(this.details) : this.reasoningField;
    if (signature && !this.thought) yield { type: "thinking", key: "thinking", delta: "" };
    yield { type: "end", key: "thinking", signature };
    yield { type: "end", key: "text" };
    for (const { key, signature } of this.calls) yield { type: "end", key, signature };
  }

  private write(chunks: Chunk[], type: "text" | "thinking", delta: string | null | undefined): void {
    if (!delta || typeof delta !== "string") return;
    this.turnTo(chunks, type);
    this.thought ||= type === "thinking";
    chunks.push({ type, key: type, delta });
  }

  private turnTo(chunks: Chunk[], type: "text" | "thinking" | undefined): void {
    if (this.writing && this.writing !== type) chunks.push({ type: "end", key: this.writing });
    this.writing = type;
  }

  /** Text arrives in pieces and is signed as a whole; a signed entry is complete. */
  private addDetail(detail: Detail): void {
    const last = this.details.at(-1);
    const field = detail.type === "reasoning.summary" ? "summary" : "text";
    const comesInPieces = detail.type === `reasoning.${field}`;
    const continuesLast = last !== undefined && last.type === detail.type && last.index === detail.index;
    if (comesInPieces && continuesLast && !last.signature) {
      Object.assign(last, detail, { [field]: (last[field] ?? "") + (detail[field] ?? "") });
    } else {
      this.details.push(detail);
    }
  }

  private addFragment(chunks: Chunk[], fragment: Fragment): void {
    const { index, id } = fragment;
    const name = fragment.function?.name || undefined;
    const args = fragment.function?.arguments ?? "";
    const delta = typeof args === "string" ? args : JSON.stringify(args);
    let call = this.continued(fragment, delta);
    if (!call) {
      this.turnTo(chunks, undefined);
      call = { key: this.calls.length, index, id, tail: "", length: 0 };
      this.calls.push(call);
    }
    call.name ??= name;
    call.tail = delta.trim() || call.tail;
    call.length += delta.trim().length;
    call.signature ??= fragment.extra_content?.google?.thought_signature;
    chunks.push({ type: "toolCall", key: call.key, delta, id: id ?? undefined, name });
  }

  /**
   * The call that a fragment belongs to, if it is not a new one. The index may be missing or the same for all calls,
   * and the id may be missing, repeated, or new in each fragment; but a new call always comes with a name.
   */
  private continued({ index, id, function: part }: Fragment, delta: string): Call | undefined {
    const atIndex = (call: Call) => typeof index !== "number" || call.index === index;
    const sameId = id ? this.calls.findLast((call) => call.id === id && atIndex(call)) : undefined;
    const call = sameId ?? this.calls.findLast(atIndex);
    if (!call?.name || !part?.name) return call;
    // Some gateways announce a call with `{}`, and then repeat its id and name with the real arguments.
    const hasOnlyBraces = call.length === 2 && call.tail.endsWith("}");
    if (sameId && hasOnlyBraces && call.name === part.name) return call;
    const looksComplete = call.tail.endsWith("}");
    const startsAgain = looksComplete && /^\s*\{/.test(delta);
    if (startsAgain) return undefined;
    if (sameId) return call;
    if (!id) return looksComplete && !delta ? undefined : call;
    // With another id it is another call, unless it lies in the middle of this one's arguments.
    const couldBegin = /^\s*(\{|$)/.test(delta);
    return call.tail === "" || looksComplete || couldBegin ? undefined : call;
  }
}
