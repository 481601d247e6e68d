import { BedrockRuntimeClient, type BedrockRuntimeClientConfig } from "@aws-sdk/client-bedrock-runtime";
import { fetchOverHttp } from "../http.ts";
import type { Model, StreamOptions } from "../types.ts";
import type { Fetch } from "./send.ts";
import { notAStream } from "./sse.ts";

/** The SDK hands the options of `send` on to its request handler. */
export interface SendOptions {
  abortSignal?: AbortSignal;
  fetch?: Fetch;
}

interface SignedRequest {
  method: string;
  protocol: string;
  hostname: string;
  port?: number;
  path: string;
  query?: Record<string, string>;
  headers: Record<string, string>;
  body?: string | Uint8Array;
}

/** A client keeps the credentials that its chain found, which may have taken a program or a sign-in service. */
let cached: { key: string; client: BedrockRuntimeClient } | undefined;

export async function bedrockClient(
  model: Model,
  { apiKey, env = process.env }: StreamOptions,
): Promise<BedrockRuntimeClient> {
  // It warns on stderr that a later release will drop Node 20.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey, AWS_PROFILE: profile } = env;
  const [standardUrl, urlRegion] = /^https:\/\/bedrock-runtime\.([\w-]+)\.amazonaws\.com\/?$/.exec(model.baseUrl) ?? [];
  const arnRegion = /^arn:[\w-]+:bedrock:([\w-]+):/.exec(model.id)?.[1];
  const config: BedrockRuntimeClientConfig = {
    region: arnRegion || urlRegion || env.AWS_REGION || env.AWS_DEFAULT_REGION,
    endpoint: standardUrl
      ? undefined
      : model.baseUrl || env.AWS_ENDPOINT_URL_BEDROCK_RUNTIME || env.AWS_ENDPOINT_URL || undefined,
    profile: profile || undefined,
    authSchemePreference: [apiKey ? "httpBearerAuth" : "sigv4"],
    ...(apiKey && { token: { token: apiKey } }),
    ...(accessKeyId &&
      secretAccessKey &&
      !profile && { credentials: { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN } }),
  };
  const key = JSON.stringify(config);
  if (cached?.key === key) return cached.client;
  // The SDK rejects when the profile names no region either.
  config.region ||= await new BedrockRuntimeClient({ profile: config.profile }).config
    .region()
    .catch(() => "us-east-1");
  const handle = (request: SignedRequest, options: SendOptions = {}) =>
    // The credential chain's own requests come here too, with no `fetch` of theirs.
    sendSigned(request, options.fetch ?? ((url, init) => fetchOverHttp(String(url), init, { env })));
  cached = { key, client: new BedrockRuntimeClient({ ...config, maxAttempts: 1, requestHandler: { handle } }) };
  return cached.client;
}

/** HTTP/1.1 through our `fetch`, in place of the SDK's HTTP/2, which no proxy variable reaches. */
async function sendSigned(
  { protocol, hostname, port, path, query, method, headers, body }: SignedRequest,
  fetch: Fetch,
) {
  const url = new URL(`${protocol}//${hostname}${port ? `:${port}` : ""}${path}`);
  url.search = new URLSearchParams(query).toString();
  const response = await fetch(url, { method, headers, body });
  const type = response.headers.get("content-type") ?? "";
  // The decoder would take the first letters of a page for a length.
  if (path.endsWith("/converse-stream") && /^text\/|json/.test(type)) throw notAStream(await response.text());
  return {
    response: { statusCode: response.status, headers: Object.fromEntries(response.headers), body: response.body },
  };
}
