// The Node entry point also loads Google's sign-in and WebSocket libraries, and reads keys from the environment.
import {
  type GenerateContentParameters,
  type GenerateContentResponse,
  type GenerateContentResponseUsageMetadata,
  GoogleGenAI,
  type Part,
} from "@google/genai/web";
import { stoppedError } from "../failure.ts";
import type { Chunk, Model, StreamOptions } from "../types.ts";
import { defineAdapter } from "./adapter.ts";
import { encodeRequest, googleThinking, isGemini3 } from "./google-generative-ai-request.ts";
import { vertexTarget } from "./google-vertex.ts";
import type { GoogleOptions } from "./options.ts";
import { strictSchema } from "./output-schema.ts";
import { type Fetch, requestHeaders, sendForEvents } from "./send.ts";
import { type Decoder, decodeStream } from "./sse.ts";
import { geminiEvents } from "./whole-reply.ts";

export const { stream, streamSimple } = defineAdapter<GoogleOptions>({
  rules: () => ({ callId: /^[\w-]{1,64}$/, images: { size: 9e6, totalSize: 18e6, count: 3000, noGif: true } }),
  maxTools: () => 512,
  translate: (model, options) => ({
    ...options,
    thinkingConfig: googleThinking(model, options),
    responseSchema: strictSchema(model, options, isGemini3(model)),
  }),
  async chunks(model, context, options) {
    const target = model.api === "google-vertex" ? await vertexTarget(model, options) : geminiTarget(model);
    const settings = { ...options, headers: { ...target.headers, ...options.headers } };
    const bytes = await sendForEvents(model, encodeRequest(model, context, options), settings, (fetch, body) =>
      request({ ...model, baseUrl: target.baseUrl }, body, settings, fetch),
    );
    return decodeStream(bytes, createDecoder());
  },
});

function geminiTarget({ baseUrl }: Model) {
  const root = baseUrl.replace(/\/+$/, "") || "https://generativelanguage.googleapis.com";
  return { baseUrl: /\/v\d\w*$/.test(root) ? root : `${root}/v1beta`, headers: {} };
}

async function request(model: Model, body: GenerateContentParameters, options: StreamOptions, fetch: Fetch) {
  const given = new Headers(requestHeaders(model, options));
  const withHeaders: Fetch = (url, init) => {
    const headers = new Headers(init?.headers);
    if (!options.apiKey) headers.delete("x-goog-api-key");
    for (const [name, value] of given) headers.set(name, value);
    return fetch(url, { ...init, headers });
  };
  const client = new GoogleGenAI({
    apiKey: options.apiKey || "unused",
    vertexai: model.api === "google-vertex",
    httpOptions: { baseUrl: model.baseUrl, apiVersion: "", fetch: withHeaders },
  });
  const config = { ...body.config, automaticFunctionCalling: { disable: true }, automaticContinuation: false };
  await client.models.generateContentStream({ ...body, config });
}

function createDecoder(): Decoder<GenerateContentResponse> {
  const parts = new PartReader();
  let stop: { finishReason?: string; finishMessage?: string } = {};

  function* read(event: GenerateContentResponse): Generator<Chunk> {
    if (event.usageMetadata) yield usageOf(event.usageMetadata);
    const { blockReason, blockReasonMessage } = event.promptFeedback ?? {};
    if (blockReason) throw stoppedError(`prompt blocked: ${blockReason}`, blockReasonMessage);
    const candidate = event.candidates?.[0];
    for (const part of candidate?.content?.parts ?? []) yield* parts.read(part);
    if (candidate?.finishReason && candidate.finishReason !== "FINISH_REASON_UNSPECIFIED") stop = candidate;
  }

  function* end(): Generator<Chunk> {
    const { finishReason: reason, finishMessage } = stop;
    if (!reason) return;
    yield* parts.close();
    // Google says STOP after calls too; some compatible servers do not.
    if (reason === "STOP" || reason === "FUNCTION_CALL") yield { type: "finish", reason: "stop" };
    else if (reason === "MAX_TOKENS" || reason === "CONTINUATION") yield { type: "finish", reason: "length" };
    else throw stoppedError(reason, finishMessage);
  }

  return { read, end, eventsOfWhole: geminiEvents };
}

/** Joins neighbouring parts of one kind into a block, which can hold one signature. Calls come whole. */
class PartReader {
  private open?: { type: "text" | "thinking"; signature?: string };

  read({ text, thought, thoughtSignature: signature, functionCall: call }: Part): Chunk[] {
    if (call) {
      const delta = JSON.stringify(call.args ?? {});
      return [
        ...this.close(),
        { type: "toolCall", key: 0, id: call.id, name: call.name, delta },
        { type: "end", key: 0, signature },
      ];
    }
    if (!text && !signature) return [];
    const type = thought ? "thinking" : "text";
    const chunks = this.open?.type !== type || (signature && this.open.signature) ? this.close() : [];
    this.open ??= { type };
    this.open.signature ??= signature;
    chunks.push({ type, key: 0, delta: text ?? "" });
    return chunks;
  }

  close(): Chunk[] {
    const { open } = this;
    this.open = undefined;
    return open ? [{ type: "end", key: 0, signature: open.signature }] : [];
  }
}

function usageOf(usage: GenerateContentResponseUsageMetadata): Chunk {
  const { promptTokenCount: prompt, cachedContentTokenCount: cacheRead, thoughtsTokenCount: reasoning } = usage;
  const input = prompt && prompt - (cacheRead ?? 0);
  const output = (usage.candidatesTokenCount ?? 0) + (reasoning ?? 0) || undefined;
  return { type: "usage", usage: { input, output, cacheRead, reasoning } };
}
