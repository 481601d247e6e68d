import { ProviderError } from "./failure.ts";
import type { HttpOptions } from "./http.ts";
import { lazyStream } from "./lazy-stream.ts";
import type {
  AnthropicOptions,
  BedrockOptions,
  CompletionsOptions,
  GoogleOptions,
  ResponsesOptions,
} from "./providers/options.ts";
import type { AssistantMessage, Context, Model, SimpleStreamOptions, StreamFn, StreamOptions } from "./types.ts";

interface Adapter<Options> {
  stream: StreamFn<Options>;
  streamSimple: StreamFn;
}

/** An adapter's two functions. The first call of either loads the adapter and its SDK. */
function lazyAdapter<Options extends StreamOptions>(load: () => Promise<Adapter<Options>>): Adapter<Options> {
  // Kept because even a repeated import goes through the whole module resolver.
  let loaded: Adapter<Options> | undefined;

  function lazy<Given extends StreamOptions>(pick: (adapter: Adapter<Options>) => StreamFn<Given>): StreamFn<Given> {
    return (model, context, options) => {
      if (loaded) return pick(loaded)(model, context, options);
      const loadAndStream = async () => {
        loaded = await load();
        return pick(loaded)(model, context, options);
      };
      return lazyStream(model, loadAndStream, options?.signal);
    };
  }

  return { stream: lazy((adapter) => adapter.stream), streamSimple: lazy((adapter) => adapter.streamSimple) };
}

const completions = lazyAdapter(() => import("./providers/openai-completions.ts"));
const responses = lazyAdapter(() => import("./providers/openai-responses.ts"));
const anthropic = lazyAdapter(() => import("./providers/anthropic-messages.ts"));
const google = lazyAdapter(() => import("./providers/google-generative-ai.ts"));
const bedrock = lazyAdapter(() => import("./providers/bedrock-converse.ts"));

// Each adapter's own `stream`, which takes options in its provider's terms.
export const streamOpenAICompletions: StreamFn<CompletionsOptions> = completions.stream;
export const streamOpenAIResponses: StreamFn<ResponsesOptions> = responses.stream;
export const streamAnthropic: StreamFn<AnthropicOptions> = anthropic.stream;
export const streamGoogle: StreamFn<GoogleOptions> = google.stream;
export const streamBedrock: StreamFn<BedrockOptions> = bedrock.stream;

const STREAM_BY_API = new Map([
  ["openai-completions", completions.streamSimple],
  ["openai-responses", responses.streamSimple],
  ["azure-openai-responses", responses.streamSimple],
  ["anthropic-messages", anthropic.streamSimple],
  ["google-generative-ai", google.streamSimple],
  ["google-vertex", google.streamSimple],
  ["bedrock-converse-stream", bedrock.streamSimple],
]);

/** Streams one reply through the adapter for `model.api`, with options that are the same for every provider. */
export const streamSimple: StreamFn = (model, context, options) => {
  const stream = STREAM_BY_API.get(model.api);
  if (stream) return stream(model, context, options);
  const known = [...STREAM_BY_API.keys()].join(", ");
  const error = new ProviderError(`Unknown api "${model.api}"; use one of ${known}`, { kind: "invalid" });
  return lazyStream(model, () => Promise.reject(error), options?.signal);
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
