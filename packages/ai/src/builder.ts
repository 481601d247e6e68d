import { fromEvents } from "./event-stream.ts";
import { ProviderError } from "./failure.ts";
import { markReliable } from "./lazy-stream.ts";
import { emptyMessage, endMessage, failedEvent } from "./message.ts";
import { ReplyLimits, ReplyTooLongError, startOfReply } from "./reply-limits.ts";
import { splitUnopenedThinking, ThinkTagReader } from "./think-tags.ts";
import { parseArguments } from "./tool-arguments.ts";
import type {
  AssistantMessage,
  AssistantMessageEvent,
  Chunk,
  Context,
  Model,
  SimpleStreamOptions,
  StreamFn,
  StreamOptions,
} from "./types.ts";
import { priceUsage, withTotalCost } from "./usage.ts";

type Block = AssistantMessage["content"][number];
type ChunkOf<Type> = Chunk & { type: Type };
type Delta = Extract<Chunk, { delta: string }>;

/** Where a key's block is. A tool call's JSON waits here, to be parsed once. */
interface Slot {
  index: number;
  open: boolean;
  json: string;
}

const START = { text: "text_start", thinking: "thinking_start", toolCall: "toolcall_start" } as const;
const DELTA = { text: "text_delta", thinking: "thinking_delta", toolCall: "toolcall_delta" } as const;

/** Every form of a call written as text has one of these. Other replies need not load the code that looks for calls. */
const MAY_HOLD_CALL = /[<{[=]|```tool_/;

/** Starts the ids given to calls that came with none, or with one already used. */
export const LOCAL_ID_PREFIX = "pi_";

/**
 * Makes a `StreamFn` of a generator of chunks. Whatever the generator throws becomes the `error` event.
 * With `parseText`, reasoning in think tags and tool calls that were written as text become blocks of their own.
 */
export function streamFromChunks<Options extends StreamOptions = SimpleStreamOptions>(
  chunks: (model: Model, context: Context, options: Partial<Options>) => AsyncIterable<Chunk>,
  { parseText = false } = {},
): StreamFn<Options> {
  async function* batches(model: Model, context: Context, options: Partial<Options>) {
    for await (const chunk of chunks(model, context, options)) yield [chunk];
  }
  return streamFromBatches(batches, { parseText });
}

/** The same for chunks that come many at a time. Each step through an async generator costs more than a chunk does. */
export function streamFromBatches<Options extends StreamOptions = SimpleStreamOptions>(
  batches: (model: Model, context: Context, options: Partial<Options>) => AsyncIterable<Chunk[]>,
  { parseText }: { parseText: boolean },
): StreamFn<Options> {
  async function* events(model: Model, context: Context, options: Partial<Options>) {
    const builder = new MessageBuilder(model, context, parseText);
    yield { type: "start", partial: builder.message } as const;
    try {
      options.signal?.throwIfAborted();
      for await (const batch of batches(model, context, options)) {
        for (const chunk of batch) {
          options.signal?.throwIfAborted();
          for (const event of builder.add(chunk)) yield event;
        }
      }
      yield* builder.finish(expectsJson(options));
    } catch (error) {
      const message = error instanceof ReplyTooLongError ? startOfReply(builder.message) : builder.message;
      yield failedEvent(message, error, { ...options, headers: { ...model.headers, ...options.headers } });
    }
  }
  return (model, context, options) => markReliable(fromEvents(model, events(model, context, options ?? {})));
}

function expectsJson(options: StreamOptions & { outputSchema?: unknown; responseSchema?: unknown }): boolean {
  return Boolean(options.outputSchema ?? options.responseSchema);
}

/** Turns chunks into events. Each change makes a new message that shares its unchanged blocks with the last. */
class MessageBuilder {
  message: AssistantMessage;
  private readonly model: Model;
  private readonly context: Context;
  private readonly slots = new Map<string | number, Slot>();
  private readonly limits = new ReplyLimits();
  private readonly parseText: boolean;
  private readonly thinkTags = new ThinkTagReader();
  private reason?: ChunkOf<"finish">["reason"];
  private reportedCost?: number;
  private usedIds?: Set<string>;

  constructor(model: Model, context: Context, parseText: boolean) {
    this.model = model;
    this.context = context;
    this.parseText = parseText;
    this.message = emptyMessage(model);
  }

  add(chunk: Chunk): AssistantMessageEvent[] {
    this.limits.check(chunk, this.message.content.length);
    if (!this.parseText) return this.apply(chunk);
    const events: AssistantMessageEvent[] = [];
    for (const each of this.thinkTags.read(chunk)) events.push(...this.apply(each));
    return events;
  }

  async *finish(expectsJson: boolean): AsyncGenerator<AssistantMessageEvent> {
    if (!this.reason) throw new ProviderError("The stream ended before the reply was complete", { kind: "transient" });
    for (const key of this.slots.keys()) yield* this.end({ type: "end", key });
    // A server may send no usage, and a price that is unknown must not then pass for zero.
    this.addUsage({ type: "usage", usage: {} });
    if (this.parseText) yield* this.parseFinishedText(expectsJson);
    const reason = this.stopReason();
    const message = endMessage(this.message, { stopReason: reason });
    yield { type: "done", reason, message, partial: message };
  }

  /** Servers say "stop" after calls, and "tool_calls" after none, so the content decides. */
  private stopReason(): ChunkOf<"finish">["reason"] {
    if (this.reason === "length") return "length";
    return this.message.content.some((block) => block.type === "toolCall") ? "toolUse" : "stop";
  }

  private async *parseFinishedText(expectsJson: boolean): AsyncGenerator<AssistantMessageEvent> {
    const content = splitUnopenedThinking(this.message.content);
    this.message = { ...this.message, content };
    if (this.stopReason() !== "stop") return;
    const text = content.map((block) => (block.type === "text" ? block.text : "")).join("");
    if (!MAY_HOLD_CALL.test(text)) return;
    const { callsInText } = await import("./text-calls.ts");
    const calls = callsInText(text, this.context, expectsJson);
    if (calls.length === 0) return;
    // The text blocks are emptied and not removed, so that the indexes in earlier events stay right.
    const emptied = content.map((block): Block => (block.type === "text" ? { type: "text", text: "" } : block));
    this.message = { ...this.message, content: emptied };
    for (const call of calls) {
      yield* this.add({ type: "toolCall", key: "text-call", name: call.name, delta: JSON.stringify(call.arguments) });
      yield* this.add({ type: "end", key: "text-call" });
    }
  }

  private apply(chunk: Chunk): AssistantMessageEvent[] {
    switch (chunk.type) {
      case "usage":
        this.addUsage(chunk);
        return [];
      case "finish":
        this.reason = chunk.reason;
        return [];
      case "end":
        return this.end(chunk);
      default:
        return this.append(chunk);
    }
  }

  private addUsage(chunk: ChunkOf<"usage">): void {
    const counts = Object.entries(chunk.usage).filter(([, count]) => isAmount(count));
    if (isAmount(chunk.cost)) this.reportedCost = chunk.cost;
    let usage = priceUsage(this.model, { ...this.message.usage, ...Object.fromEntries(counts) });
    if (this.reportedCost !== undefined) usage = withTotalCost(usage, this.reportedCost);
    this.message = { ...this.message, usage };
  }

  private append(chunk: Delta): AssistantMessageEvent[] {
    const events: AssistantMessageEvent[] = [];
    let slot = this.slots.get(chunk.key);
    if (slot?.open && this.message.content[slot.index]?.type !== chunk.type) {
      events.push(...this.end({ type: "end", key: chunk.key }));
    }
    if (!slot?.open) {
      slot = { index: this.message.content.length, open: true, json: "" };
      this.slots.set(chunk.key, slot);
      events.push({ type: START[chunk.type], contentIndex: slot.index, partial: this.put(slot, this.newBlock(chunk)) });
    }
    const { delta } = chunk;
    const block = this.message.content[slot.index];
    if (block?.type === "text") this.put(slot, { type: "text", text: block.text + delta });
    else if (block?.type === "thinking") this.put(slot, { type: "thinking", thinking: block.thinking + delta });
    else if (block && chunk.type === "toolCall") {
      slot.json += delta;
      if (chunk.name && !block.name) this.put(slot, { ...block, name: chunk.name });
    }
    if (delta) events.push({ type: DELTA[chunk.type], contentIndex: slot.index, delta, partial: this.message });
    return events;
  }

  private end({ key, signature, redacted }: ChunkOf<"end">): AssistantMessageEvent[] {
    const slot = this.slots.get(key);
    const block = slot && this.message.content[slot.index];
    if (!block) return [];
    const { open, index: contentIndex } = slot;
    slot.open = false;
    if (block.type === "toolCall") {
      const toolCall = {
        ...block,
        ...(open && parseArguments(slot.json)),
        ...(signature && { thoughtSignature: signature }),
      };
      const partial = this.put(slot, toolCall);
      return open ? [{ type: "toolcall_end", contentIndex, toolCall, partial }] : [];
    }
    if (block.type === "text") {
      const partial = this.put(slot, { ...block, ...(signature && { textSignature: signature }) });
      return open ? [{ type: "text_end", contentIndex, content: block.text, partial }] : [];
    }
    const partial = this.put(slot, {
      ...block,
      ...(signature && { thinkingSignature: signature }),
      ...(redacted && { redacted }),
    });
    return open ? [{ type: "thinking_end", contentIndex, content: block.thinking, partial }] : [];
  }

  private put(slot: Slot, block: Block): AssistantMessage {
    const content = this.message.content.slice();
    content[slot.index] = block;
    this.message = { ...this.message, content };
    return this.message;
  }

  private newBlock(chunk: Delta): Block {
    if (chunk.type === "toolCall")
      return { type: "toolCall", id: this.uniqueId(chunk.id), name: chunk.name ?? "", arguments: {} };
    return chunk.type === "text" ? { type: "text", text: "" } : { type: "thinking", thinking: "" };
  }

  private uniqueId(given: string | undefined): string {
    this.usedIds ??= new Set(
      this.context.messages.filter((each) => each.role === "toolResult").map((result) => result.toolCallId),
    );
    let id = given;
    while (!id || this.usedIds.has(id)) id = LOCAL_ID_PREFIX + Math.random().toString(36).slice(2);
    this.usedIds.add(id);
    return id;
  }
}

function isAmount(value: number | undefined): boolean {
  return value !== undefined && Number.isFinite(value) && value >= 0;
}
