import { lazyStream } from "./event-stream.ts";
import { ProviderError } from "./failure.ts";
import type { HttpOptions } from "./http.ts";
import type { AssistantMessage, Context, Model, SimpleStreamOptions, StreamFn } from "./types.ts";

const ADAPTERS = new Map<string, () => Promise<{ streamSimple: StreamFn }>>([
  ["openai-completions", () => import("./providers/openai-completions.ts")],
  ["openai-responses", () => import("./providers/openai-responses.ts")],
  ["azure-openai-responses", () => import("./providers/openai-responses.ts")],
  ["anthropic-messages", () => import("./providers/anthropic-messages.ts")],
  ["google-generative-ai", () => import("./providers/google-generative-ai.ts")],
  ["google-vertex", () => import("./providers/google-generative-ai.ts")],
  ["bedrock-converse-stream", () => import("./providers/bedrock-converse.ts")],
]);

/** Even an import that has loaded before goes through the whole module resolver. */
const loaded = new Map<string, StreamFn>();

/** Streams one reply through the adapter for `model.api`, which is loaded on first use. */
export const streamSimple: StreamFn = (model, context, options) => {
  const load = async () => {
    const adapter = await ADAPTERS.get(model.api)?.();
    if (adapter) {
      loaded.set(model.api, adapter.streamSimple);
      return adapter.streamSimple(model, context, options);
    }
    const known = [...ADAPTERS.keys()].join(", ");
    throw new ProviderError(`Unknown api "${model.api}"; use one of ${known}`, { kind: "invalid" });
  };
  return loaded.get(model.api)?.(model, context, options) ?? lazyStream(model, load, options?.signal);
};

export function completeSimple(
  model: Model,
  context: Context,
  options?: SimpleStreamOptions,
): Promise<AssistantMessage> {
  return streamSimple(model, context, options).result();
}

/** Like `fetch`, with the proxy variables and an idle timeout. Node's HTTP modules load on the first call. */
export async function httpFetch(url: string | URL, init?: RequestInit, options?: HttpOptions): Promise<Response> {
  return (await import("./http.ts")).fetchOverHttp(url, init, options);
}
