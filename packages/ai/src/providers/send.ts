import { abortable } from "../abortable.ts";
import { failureOf, ProviderError, serverError } from "../failure.ts";
import { HeaderMap } from "../header-map.ts";
import { type Reply, requestOverHttp, toResponse } from "../http.ts";
import { proxyFor } from "../proxy.ts";
import type { Model, StreamOptions } from "../types.ts";
import { USER_AGENT } from "../user-agent.ts";
import type { Watched } from "./progress.ts";

export type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

const MAX_ERROR_BODY = 64 * 1024;
const MAX_ERROR_BODY_MS = 2000;
const AFFINITY_HEADERS: Record<string, string> = { openrouter: "x-session-id", xai: "x-grok-conv-id" };

/**
 * Makes one SDK call with our `fetch`. Each SDK rewords a failure in its own way, and drops the body or the cause, so
 * the error thrown here is the one that the `fetch` saw.
 */
export async function send<Body, Result>(
  model: Model,
  body: Body,
  options: StreamOptions & Watched,
  call: (fetch: Fetch, body: Body) => Promise<Result>,
  respond = toResponse,
): Promise<Result> {
  checkSettings(model, options);
  const payload = ((await options.onPayload?.(body, model)) ?? body) as Body;
  return retryProviderRequest(options, async () => {
    let failure: unknown;
    const fetch: Fetch = async (url, init) => {
      try {
        const headers = new HeaderMap(init?.headers);
        headers.set("user-agent", userAgentFor(model, options));
        const reply = await requestOverHttp(
          String(url),
          { ...init, headers: [...headers], signal: options.signal },
          options,
        );
        if (reply.status >= 200 && reply.status < 300) {
          return respond({ ...reply, body: options.progress.watch(reply.body) });
        }
        const response = toResponse(reply);
        const error = serverError(await startOf(response), response.status, response.headers);
        // Without a tunnel the answer may be the proxy's own, as when it is asked for a server on this machine.
        const proxy = String(url).startsWith("http:") && proxyFor(new URL(String(url)), options.env ?? process.env);
        if (proxy) error.message += ` (through the proxy ${proxy.host}; NO_PROXY skips it)`;
        throw error;
      } catch (error) {
        failure = error;
        throw error;
      }
    };
    try {
      return await abortable(call(fetch, payload), options.signal);
    } catch (error) {
      throw failure ?? error;
    }
  });
}

/** Each SDK would name itself. A header that the user has set stands. */
function userAgentFor(model: Model, options: StreamOptions): string {
  const given = Object.entries(requestHeaders(model, options)).findLast(([name]) => /^user-agent$/i.test(name));
  return given?.[1] ?? USER_AGENT;
}

/** Has the SDK build and send the request, and keeps the reply's bytes from it, to be read by `decodeStream`. */
export async function sendForEvents<Body>(
  model: Model,
  body: Body,
  options: StreamOptions & Watched,
  call: (fetch: Fetch, body: Body) => Promise<unknown>,
): Promise<Reply["body"]> {
  let kept: Reply | undefined;
  await send(model, body, options, call, (reply) => {
    kept = reply;
    return emptySuccess();
  });
  if (!kept) throw new ProviderError("The SDK made no request", { kind: "invalid" });
  return kept.body;
}

/** All that an SDK looks at before it hands a response back. A real one would load Node's fetch library. */
function emptySuccess(): Response {
  return { ok: true, status: 200, url: "", headers: new HeaderMap(), body: null } as unknown as Response;
}

/** Tries a request again while it fails in a passing way, `maxRetries` times: by default, never. */
async function retryProviderRequest<T>(options: StreamOptions, request: () => Promise<T>): Promise<T> {
  const { maxRetries = 0, maxRetryDelayMs = 60_000, signal } = options;
  for (let retries = 0; ; retries++) {
    try {
      return await request();
    } catch (error) {
      const { kind, retryAfterMs } = failureOf(error);
      const delay = retryAfterMs ?? Math.min(500 * 2 ** retries, 8000) * (1 - Math.random() / 4);
      const isTooLong = maxRetryDelayMs > 0 && delay > maxRetryDelayMs;
      if (kind !== "transient" || retries >= maxRetries || isTooLong) throw error;
      await process.getBuiltinModule("node:timers/promises").setTimeout(delay, undefined, { signal });
    }
  }
}

/** The errors that these mistakes cause further down name no setting, or quote the key. */
function checkSettings({ baseUrl }: Model, { apiKey }: StreamOptions): void {
  if (baseUrl && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl))) {
    throw new ProviderError(`The base URL "${baseUrl}" is not an http:// or https:// URL`, { kind: "invalid" });
  }
  if (apiKey && /[^ -~]/.test(apiKey.trim())) {
    throw new ProviderError("The API key holds a line break or a character outside ASCII", { kind: "auth" });
  }
}

/** The start of an error's body, which may be endless, or come a byte at a time. */
async function startOf(response: Response): Promise<string> {
  const pieces: Uint8Array[] = [];
  const deadline = performance.now() + MAX_ERROR_BODY_MS;
  let size = 0;
  try {
    for await (const piece of response.body ?? []) {
      pieces.push(piece);
      size += piece.length;
      if (size > MAX_ERROR_BODY || performance.now() > deadline) break;
    }
  } catch {
    // The status already says what went wrong, and matters more than the broken body.
  }
  return Buffer.concat(pieces).toString();
}

/** The caller's headers, after those that route a session to the server that holds its cache. */
export function requestHeaders(model: Model, { sessionId, cacheRetention, headers }: StreamOptions) {
  const { sendSessionAffinityHeaders, sessionAffinityFormat } = model.compat ?? {};
  const name = AFFINITY_HEADERS[sessionAffinityFormat ?? ""] ?? "x-session-affinity";
  const affine = sendSessionAffinityHeaders && sessionId && cacheRetention !== "none";
  return { ...(affine && { [name]: sessionId }), ...model.headers, ...headers };
}

/** The OpenAI and Anthropic SDKs add the headers listed in a variable to every request; a null takes one away. */
export function withoutHeadersFrom(variable: string): Record<string, null> {
  const lines = process.env[variable]?.split("\n").filter((line) => line.includes(":")) ?? [];
  return Object.fromEntries(lines.map((line) => [line.slice(0, line.indexOf(":")).trim(), null]));
}
