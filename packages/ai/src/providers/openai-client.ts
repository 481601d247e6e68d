import { type ClientOptions, OpenAI } from "openai/client";
import { LONGEST_TIMER_MS } from "../http.ts";
import type { ImageLimits } from "../images.ts";
import { resolveThinking } from "../thinking.ts";
import type { ImageContent, Model, StreamOptions, ThinkingLevel } from "../types.ts";
import { type Fetch, requestHeaders, withoutHeadersFrom } from "./send.ts";

export const OPENAI_IMAGES: ImageLimits = { size: 20e6, totalSize: 45e6, count: 500 };

/** A client makes an object for each of its hundred endpoints, so the next request keeps it if its settings do. */
let last: { key: string; client: OpenAI } | undefined;

/** Request options that give one request its own `fetch`, since requests that share a client may overlap. */
export const through = (fetch: Fetch) => ({ fetchOptions: { fetch } as object });

/** Every setting is given, or the SDK would take OpenAI's from the environment and send them to another server. */
export function openAiClient(model: Model, options: StreamOptions): OpenAI {
  const { apiKey, env = process.env } = options;
  const own = model.provider === "openai";
  const azure = model.api === "azure-openai-responses";
  const url = new URL(model.baseUrl || "https://api.openai.com/v1");
  const query = Object.fromEntries(url.searchParams);
  const settings: ClientOptions = {
    baseURL: url.origin + url.pathname,
    defaultQuery: query,
    // The SDK insists on a key; the headers below decide what is sent.
    apiKey: "unused",
    adminAPIKey: null,
    organization: (own && env.OPENAI_ORG_ID) || null,
    project: (own && env.OPENAI_PROJECT_ID) || null,
    defaultHeaders: {
      ...(!own && withoutHeadersFrom("OPENAI_CUSTOM_HEADERS")),
      "x-stainless-timeout": null,
      authorization: apiKey && !azure ? `Bearer ${apiKey}` : null,
      ...(apiKey && azure && { "api-key": apiKey }),
      ...requestHeaders(model, options),
    },
    fetch: (url, init) => (init as { fetch: Fetch }).fetch(url, init),
    maxRetries: 0,
    timeout: LONGEST_TIMER_MS,
    logLevel: "off",
  };
  const key = JSON.stringify([settings, process.env.OPENAI_CUSTOM_HEADERS]);
  if (last?.key !== key) last = { key, client: new OpenAI(settings) };
  return last.client;
}

/** Whether the server is OpenAI's own or Azure's, and so takes the fields that compatible servers refuse. */
export function isOpenAi({ baseUrl }: Model): boolean {
  return !baseUrl || /^https:\/\/([\w-]+\.)*(api\.openai\.com|openai\.azure\.com)(\/|$)/.test(baseUrl);
}

/** Models before GPT-4o cannot hold an answer to a schema. */
export function holdsSchema(model: Model): boolean {
  return isOpenAi(model) && /^(gpt-(4o(?!-2024-05)|4\.|[5-9])|o[34])/.test(model.id);
}

/** Undefined leaves the choice to the server: only a model that has a word for "off" can be told not to think. */
export function effortFor(model: Model, wanted: ThinkingLevel | undefined): string | undefined {
  const { level, word } = resolveThinking(model, wanted);
  return model.reasoning ? (word ?? (level === "off" ? undefined : level)) : undefined;
}

export function cacheFields(model: Model, { sessionId, cacheRetention }: StreamOptions, keyedByDefault: boolean) {
  const {
    promptCacheKeyMode = "auto",
    supportsLongCacheRetention,
    supportsExplicitPromptCacheMode,
  } = model.compat ?? {};
  const keyed = promptCacheKeyMode === "auto" ? keyedByDefault : promptCacheKeyMode === "enabled";
  if (!keyed || cacheRetention === "none") return {};
  const long = cacheRetention === "long" && (supportsLongCacheRetention ?? isOpenAi(model));
  const retention = supportsExplicitPromptCacheMode
    ? { prompt_cache_options: { ttl: "30m" as const } }
    : { prompt_cache_retention: "24h" as const };
  return { prompt_cache_key: sessionId?.slice(0, 64), ...(long && retention) };
}

export const dataUrl = ({ mimeType, data }: ImageContent) => `data:${mimeType};base64,${data}`;
