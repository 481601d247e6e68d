import {
  type ContentBlockDelta,
  ConverseStreamCommand,
  type ConverseStreamCommandInput,
  type ConverseStreamOutput,
  type TokenUsage,
} from "@aws-sdk/client-bedrock-runtime";
import { ProviderError, serverError, stoppedError } from "../failure.ts";
import type { Chunk, Model, StreamOptions } from "../types.ts";
import { defineAdapter } from "./adapter.ts";
import { bedrockClient, type SendOptions } from "./bedrock-client.ts";
import { encodeRequest, gptEffort, isClaude } from "./bedrock-converse-request.ts";
import { claudeThinking } from "./claude.ts";
import type { BedrockOptions } from "./options.ts";
import { strictSchema } from "./output-schema.ts";
import { type Fetch, requestHeaders, send } from "./send.ts";

export const { stream, streamSimple } = defineAdapter<BedrockOptions>({
  rules: () => ({ callId: /^[\w-]{1,64}$/, images: { size: 5e6, totalSize: 18e6, count: 20, side: () => 8000 } }),
  translate: (model, options) => ({
    ...options,
    ...(isClaude(model) && claudeThinking(model, options)),
    reasoningEffort: gptEffort(model, options.reasoning),
    responseSchema: strictSchema(model, options, false),
  }),
  async *chunks(model, context, options) {
    // The SDK's decoder leaves the connection open when its reader stops early.
    const left = new AbortController();
    const signal = options.signal ? AbortSignal.any([options.signal, left.signal]) : left.signal;
    try {
      const input = encodeRequest(model, context, options);
      const events = await send(model, input, { ...options, signal }, (fetch, body) =>
        request(model, body, options, fetch),
      );
      for await (const chunk of decode(events)) yield [chunk];
    } catch (error) {
      throw explain(error as Error);
    } finally {
      left.abort();
    }
  },
});

async function request(model: Model, input: ConverseStreamCommandInput, options: StreamOptions, fetch: Fetch) {
  const command = new ConverseStreamCommand(input);
  // Added before the request is signed, since a signature must cover any `x-amz-` header.
  command.middlewareStack.add(
    (next) => (args) => {
      const { headers } = args.request as { headers: Record<string, string> };
      Object.assign(headers, Object.fromEntries(new Headers(requestHeaders(model, options))));
      return next(args);
    },
    { step: "build" },
  );
  const sendOptions: SendOptions = { fetch };
  const client = await bedrockClient(model, options);
  return (await client.send(command, sendOptions)).stream ?? [];
}

/** An exception inside the stream has a name but no status. */
const STATUSES: Record<string, number> = {
  ValidationException: 400,
  ModelStreamErrorException: 424,
  ThrottlingException: 429,
  InternalServerException: 500,
  ServiceUnavailableException: 503,
};

function explain(error: Error): Error {
  // The SDK adds a line of advice for programmers to the errors of its decoder.
  const [message = ""] = String(error.message).split(/\n\s*(?=Deserialization error)/);
  if (error instanceof ProviderError) return new ProviderError(message, error.failure);
  if (/^(Credentials|Token)ProviderError$/.test(error.name)) {
    const advice = "set AWS_PROFILE, AWS_ACCESS_KEY_ID or AWS_BEARER_TOKEN_BEDROCK";
    return new ProviderError(`No AWS credentials; ${advice}. ${message}`, { kind: "auth" });
  }
  const status = STATUSES[error.name.replace(/^./, (first) => first.toUpperCase())];
  const inStream = status || /Exception$/.test(error.name) || /event message|checksum/i.test(message);
  return inStream ? serverError(message, status) : error;
}

/** The pieces of a reasoning block's signature, or of its encrypted text. */
interface SignatureParts {
  signature: string;
  redacted: Uint8Array[];
}

async function* decode(events: AsyncIterable<ConverseStreamOutput> | never[]): AsyncGenerator<Chunk> {
  const signatures = new Map<number, SignatureParts>();
  let reason: string | undefined;
  for await (const { contentBlockStart, contentBlockDelta, contentBlockStop, messageStop, metadata } of events) {
    if (contentBlockDelta?.delta) {
      const chunk = readDelta(contentBlockDelta.contentBlockIndex ?? 0, contentBlockDelta.delta, signatures);
      if (chunk) yield chunk;
    } else if (contentBlockStart?.start?.toolUse) {
      const { toolUseId: id, name } = contentBlockStart.start.toolUse;
      yield { type: "toolCall", key: contentBlockStart.contentBlockIndex ?? 0, delta: "", id, name };
    } else if (contentBlockStop) {
      const key = contentBlockStop.contentBlockIndex ?? 0;
      const { signature, redacted = [] } = signatures.get(key) ?? {};
      if (redacted.length === 0) yield { type: "end", key, signature };
      else yield { type: "end", key, signature: Buffer.concat(redacted).toString("base64"), redacted: true };
    } else if (messageStop) reason = messageStop.stopReason ?? "end_turn";
    else if (metadata?.usage) yield usageOf(metadata.usage);
  }
  if (!reason) return;
  if (reason === "max_tokens" || reason === "model_context_window_exceeded") yield { type: "finish", reason: "length" };
  else if (["end_turn", "stop_sequence", "tool_use"].includes(reason)) yield { type: "finish", reason: "stop" };
  else throw stoppedError(reason);
}

function readDelta(
  key: number,
  { text, toolUse, reasoningContent }: ContentBlockDelta,
  signatures: Map<number, SignatureParts>,
): Chunk | undefined {
  if (text) return { type: "text", key, delta: text };
  if (toolUse) return { type: "toolCall", key, delta: toolUse.input ?? "" };
  if (!reasoningContent) return undefined;
  const parts = signatures.get(key) ?? { signature: "", redacted: [] };
  signatures.set(key, parts);
  parts.signature += reasoningContent.signature ?? "";
  if (reasoningContent.redactedContent) parts.redacted.push(reasoningContent.redactedContent);
  return { type: "thinking", key, delta: reasoningContent.text ?? "" };
}

function usageOf(usage: TokenUsage): Chunk {
  const {
    inputTokens: input,
    outputTokens: output,
    cacheReadInputTokens: cacheRead,
    cacheWriteInputTokens: cacheWrite,
  } = usage;
  const cacheWrite1h = usage.cacheDetails?.find(({ ttl }) => ttl === "1h")?.inputTokens;
  return { type: "usage", usage: { input, output, cacheRead, cacheWrite, cacheWrite1h } };
}
