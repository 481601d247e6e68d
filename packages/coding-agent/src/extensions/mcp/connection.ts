import { resolve } from "node:path";
import {
  type CallToolResult,
  Client,
  ProtocolError,
  type RequestOptions,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import { httpFetch } from "@pi/ai";
import { version } from "../../../package.json";
import { type ExtensionContext, expandHome, isSecretName, resolveValue } from "../../core/extension/api.ts";
import { messageOf } from "../../errors.ts";
import { oneLine } from "../../text/controls.ts";
import type { ServerConfig } from "./config.ts";
import { MAX_MESSAGE_BYTES, StdioTransport } from "./stdio.ts";

const STATELESS_PROTOCOL = "2026-07-28";
/** Progress restarts a call's timeout, but not for ever. */
const MAX_CALL_MS = 30 * 60_000;

/** One server. A connection that has dropped is made again by the next call. */
export class Connection {
  private client?: Promise<Client>;
  private transport?: Transport;
  private isClosed = false;
  private readonly timeout: number;
  /** The first prompt waits this long for the server. */
  readonly startupMs: number;

  constructor(
    readonly name: string,
    readonly config: ServerConfig,
    private readonly ctx: ExtensionContext,
    private readonly onToolsChanged: (tools: Tool[]) => void,
  ) {
    this.timeout = (config.timeout ?? 60) * 1000;
    this.startupMs = (config.startupTimeout ?? 10) * 1000;
  }

  private get whileStarting(): RequestOptions {
    return { timeout: Math.max(this.timeout, this.startupMs) };
  }

  listTools(): Promise<Tool[]> {
    return this.use(async (client) => {
      if (!client.getServerCapabilities()?.tools) return [];
      return (await client.listTools(undefined, this.whileStarting)).tools;
    });
  }

  callTool(name: string, args: Record<string, unknown>, options: RequestOptions): Promise<CallToolResult> {
    const { timeout } = this;
    const limits = { timeout, resetTimeoutOnProgress: true, maxTotalTimeout: Math.max(timeout, MAX_CALL_MS) };
    return this.use((client) => client.callTool({ name, arguments: args }, { ...limits, ...options }));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.transport?.close();
  }

  /** Rejects with the server's name and the cause. */
  private async use<T>(work: (client: Client) => Promise<T>): Promise<T> {
    this.client ??= this.connect(this.config.protocol).catch((error) => {
      this.client = undefined;
      throw error;
    });
    try {
      return await work(await this.client);
    } catch (error) {
      // A server that has restarted no longer knows our session, and says so with either status.
      if (error instanceof SdkHttpError && [400, 404].includes(error.status)) await this.transport?.close();
      throw new Error(`The MCP server "${this.name}" failed: ${this.explain(error)}`);
    }
  }

  private explain(error: unknown): string {
    const ending = this.transport instanceof StdioTransport && this.transport.ending;
    const cause = oneLine(messageOf(error), 500);
    if (/timed out|timeout/i.test(cause) && !(error instanceof ProtocolError)) {
      return `it did not answer in time. Raise its "timeout" (${this.timeout / 1000} s) in mcp.json`;
    }
    if (ending && /connection closed|not connected/i.test(cause)) return ending;
    if (!(error instanceof SdkHttpError)) return cause;
    const advice = error.status === 401 ? ". Give it a valid Authorization header in mcp.json" : "";
    return `HTTP ${error.status} (${cause.replace(/:$/, "")})${advice}`;
  }

  /** The handshake comes first, since older servers break on a request that they do not know. */
  private async connect(protocol = "auto"): Promise<Client> {
    const client = new Client(
      { name: "pi", version },
      {
        versionNegotiation: { mode: protocol === "auto" ? "legacy" : { pin: protocol } },
        listChanged: { tools: { onChanged: (_, tools) => tools && this.onToolsChanged(tools) } },
      },
    );
    const transport = await this.open();
    this.transport = transport;
    try {
      if (this.isClosed) throw new Error("it was stopped");
      await client.connect(transport, this.whileStarting);
    } catch (error) {
      await transport.close();
      if (protocol !== "auto" || !(error instanceof ProtocolError)) throw error;
      return this.connect(STATELESS_PROTOCOL).catch(() => Promise.reject(error));
    }
    client.onclose = () => {
      this.client = undefined;
    };
    return client;
  }

  private async open(): Promise<Transport> {
    const { url, command = "", args = [], cwd = ".", env, headers } = this.config;
    if (url) {
      const requestInit = { headers: await this.resolveAll(headers) };
      return new StreamableHTTPClientTransport(new URL(url), { requestInit, fetch: boundedFetch });
    }
    const providerKeys = this.ctx.modelRegistry.secretVariables().map((name) => [name, undefined]);
    const child = await this.ctx.host.spawn(expandHome(command), args.map(expandHome), {
      cwd: resolve(this.ctx.cwd, expandHome(cwd)),
      env: { ...process.env, ...Object.fromEntries(providerKeys), ...(await this.resolveAll(env)) },
      stdin: true,
    });
    return new StdioTransport(child);
  }

  /** Fills in variables and runs commands. What looks like a key is hidden from the model from then on. */
  private async resolveAll(values: ServerConfig["env"] = {}): Promise<Record<string, string>> {
    const resolved: Record<string, string> = {};
    for (const [name, value] of Object.entries(values)) {
      resolved[name] = await resolveValue(`${value}`, process.env, name);
      if (isSecretName(name)) this.ctx.modelRegistry.credentials.secrets.add(resolved[name]);
    }
    return resolved;
  }
}

/** Honours the proxy variables, and breaks off a response that does not end. */
async function boundedFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await httpFetch(url, init, { idleTimeoutMs: 0 });
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_MESSAGE_BYTES) throw new Error("it sent a response over the limit of 32 MB");
      controller.enqueue(chunk);
    },
  });
  return response.body ? new Response(response.body.pipeThrough(limit), response) : response;
}
