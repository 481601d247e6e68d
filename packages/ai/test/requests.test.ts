import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { completeSimple, emptyUsage, Type } from "@pi/ai";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { call, hello, modelOf, png, reply, result, text, user } from "./support/messages.ts";
import { answer, serve } from "./support/server.ts";
import { APIS, ask, payloadOf, says } from "./support/wire.ts";

/** Only ever encoded for, never called. */
const COMPATIBLE = "http://compatible.invalid/v1";

describe("thinking levels", () => {
  test.each([
    ["claude-sonnet-4-5-20250929", "medium", { type: "enabled", budget_tokens: 8192 }, undefined],
    ["claude-sonnet-4-20250514", "max", { type: "enabled", budget_tokens: 16_384 }, undefined],
    ["claude-opus-4-6", "minimal", { type: "adaptive" }, { effort: "low" }],
    ["claude-opus-5", "high", { type: "adaptive", display: "summarized" }, { effort: "high" }],
    ["claude-opus-5", "off", { type: "disabled" }, undefined],
    ["claude-fable-5", "off", undefined, undefined],
  ])("%s at %s, directly and on Bedrock", async (id, reasoning, thinking, output_config) => {
    const direct = await payloadOf(modelOf("anthropic-messages", "", { id }), hello, { reasoning });
    expect([direct.thinking, direct.output_config]).toEqual([thinking, output_config]);
    const hosted = await payloadOf(modelOf("bedrock-converse-stream", "", { id: `us.anthropic.${id}-v1:0` }), hello, {
      reasoning,
    });
    expect(hosted.additionalModelRequestFields ?? {}).toEqual({ thinking, output_config });
  });

  test.each([
    ["gemini-2.5-flash", "off", { thinkingBudget: 0 }],
    ["gemini-2.5-pro", "off", { thinkingBudget: 128 }],
    ["gemini-2.5-pro", "high", { includeThoughts: true, thinkingBudget: 16_384 }],
    ["gemini-3-flash-preview", "off", { includeThoughts: false, thinkingLevel: "MINIMAL" }],
    ["gemini-3.1-pro-preview", "minimal", { includeThoughts: true, thinkingLevel: "LOW" }],
  ])("%s at %s", async (id, reasoning, config) => {
    const { body } = await ask("google-generative-ai", [says("google-generative-ai")], {
      model: { id },
      options: { reasoning },
    });
    expect(body.generationConfig.thinkingConfig).toEqual(config);
  });

  test.each([
    [{}, "max", { reasoning_effort: "high" }],
    [{ thinkingFormat: "openrouter" }, "low", { reasoning: { effort: "low" } }],
    [{ thinkingFormat: "deepseek" }, "off", { thinking: { type: "disabled" } }],
    [{ thinkingFormat: "qwen-chat-template" }, "low", { chat_template_kwargs: { enable_thinking: true } }],
    [
      { thinkingFormat: "chat-template", chatTemplateKwargs: { t: { $var: "thinking.budget" } } },
      "low",
      { chat_template_kwargs: { t: 2048 } },
    ],
  ])("Chat Completions with %j at %s", async (compat, reasoning, fields) => {
    expect(await payloadOf(modelOf("openai-completions", COMPATIBLE, { compat }), hello, { reasoning })).toMatchObject(
      fields,
    );
  });

  test("Responses uses the model's own words", async () => {
    const model = modelOf("openai-responses", "", { thinkingLevelMap: { off: "none", xhigh: "xhigh" } });
    expect((await payloadOf(model, hello, { reasoning: "max" })).reasoning).toEqual({
      effort: "xhigh",
      summary: "auto",
    });
    expect((await payloadOf(model)).reasoning).toEqual({ effort: "none" });
  });

  test("Claude finishes without thinking a tool chain that began without it", async () => {
    const api = "anthropic-messages";
    const context = { messages: [user("go"), reply(modelOf("other"), [call("a")]), result("a")] };
    const refusal = answer(400, {
      error: { message: "Expected `thinking` or `redacted_thinking`, but found `tool_use`" },
    });
    const { requests } = await ask(api, [refusal, says(api)], { context, options: { reasoning: "high" } });
    expect(requests.map(({ body }) => body.thinking?.type)).toEqual(["enabled", undefined]);
  });
});

test("only OpenAI gets the fields that compatible servers refuse", async () => {
  const fieldsAt = async (url) =>
    Object.keys(
      await payloadOf(modelOf("openai-completions", url), { messages: [user("hi")], tools: [] }, { sessionId: "s" }),
    );
  const common = ["model", "messages", "stream", "stream_options"];
  expect(await fieldsAt(COMPATIBLE)).toEqual([...common, "max_tokens"]);
  expect(await fieldsAt("")).toEqual([...common, "store", "max_completion_tokens", "prompt_cache_key"]);
});

test.each([
  ["anthropic-messages", {}, /"cache_control"/g, 4],
  ["bedrock-converse-stream", { id: "anthropic.claude-opus-4-6-v1" }, /"cachePoint"/g, 3],
  ["bedrock-converse-stream", { id: "meta.llama4" }, /"cachePoint"/g, 0],
  ["openai-completions", { compat: { cacheControlFormat: "anthropic" } }, /"cache_control"/g, 2],
  ["openai-responses", {}, /"prompt_cache_key":"s"/g, 1],
])("%s with %j marks the cache unless told not to", async (api, overrides, marker, count) => {
  const model = modelOf(api, COMPATIBLE, overrides);
  const context = { ...hello, messages: [user("go"), reply(model, [call("a")]), result("a")] };
  const marks = async (cacheRetention) =>
    JSON.stringify(await payloadOf(model, context, { sessionId: "s", cacheRetention })).match(marker)?.length ?? 0;
  expect([await marks("short"), await marks("none")]).toEqual([count, 0]);
});

test.each(APIS)("%s sends the images of prompts and of results", async (api) => {
  const messages = [user([png(2)]), reply(modelOf(api), [call("a")]), result("a", [png(3)])];
  const { raw } = await ask(api, [says(api)], { context: { messages } });
  expect(raw).toContain(png(2).data);
  expect(raw).toContain(png(3).data);
});

test("the output limit shrinks to what the window has left, by a count that predates no compaction", async () => {
  const model = modelOf("anthropic-messages");
  const counted = reply(model, [text("ok")], { usage: { ...emptyUsage(), totalTokens: 190_000 } });
  const limit = async (messages) => (await payloadOf(model, { messages })).max_tokens;
  expect(await limit([user("go"), counted, user("x".repeat(3500))])).toBe(7000);
  expect(await limit([{ ...user("summary"), timestamp: 2 }, counted, user("go")])).toBe(32_000);
  expect(await limit([user("x".repeat(1e6))])).toBe(1024);
});

test.each([
  ["openai-completions", "gpt-5"],
  ["openai-responses", "gpt-5"],
  ["anthropic-messages", "claude-opus-4-6"],
  ["google-generative-ai", "gemini-3-pro"],
])("%s is given an output schema only when it is sure to take it", async (api, id) => {
  const schema = {
    type: "object",
    properties: { verdict: { type: "string" } },
    required: ["verdict"],
    additionalProperties: false,
  };
  const passes = async (outputSchema, modelId = id) =>
    JSON.stringify(await payloadOf(modelOf(api, "", { id: modelId }), hello, { outputSchema })).includes("verdict");
  expect(await passes(schema)).toBe(true);
  expect(await passes(schema, "older")).toBe(false);
  expect(await passes({ ...schema, required: [] })).toBe(false);
  expect(await passes({ ...schema, properties: { verdict: { type: "number", minimum: 0 } } })).toBe(false);
});

test("a tool's schema becomes a plain object without tuples", async () => {
  const parameters = Type.Intersect([
    Type.Object({ a: Type.Tuple([Type.String()]) }),
    Type.Object({ b: Type.Optional(Type.Number()) }),
  ]);
  const { tools } = await payloadOf(modelOf("anthropic-messages"), {
    ...hello,
    tools: [{ name: "t", description: "", parameters }],
  });
  expect(tools[0].input_schema).toEqual({
    type: "object",
    properties: {
      a: { type: "array", items: { anyOf: [{ type: "string" }] }, minItems: 1, maxItems: 1 },
      b: { type: "number" },
    },
    required: ["a"],
  });
});

describe("hosts", () => {
  test.each([
    ["anthropic-messages", "/v1/", "/v1/messages"],
    ["openai-completions", "/v1/?team=a", "/v1/chat/completions?team=a"],
    ["google-generative-ai", "", "/v1beta/models/m:streamGenerateContent?alt=sse"],
    ["google-generative-ai", "/v1beta", "/v1beta/models/m:streamGenerateContent?alt=sse"],
  ])("%s under %j posts to %s", async (api, path, posted) => {
    const { url, requests } = await serve(says(api));
    await completeSimple(modelOf(api, url + path), hello, { env: {} });
    expect(requests[0].url).toBe(posted);
  });

  test("Azure gets its own path, key header and deployment name", async () => {
    const options = { env: { AZURE_OPENAI_DEPLOYMENT_NAME_MAP: "x=y, m=mine" } };
    const { message, path, headers, body } = await ask("azure-openai-responses", [says("openai-responses")], {
      options,
    });
    expect([message.stopReason, path, body.model]).toEqual(["stop", "/openai/v1/responses", "mine"]);
    expect([headers["api-key"], headers.authorization]).toEqual(["secret-key", undefined]);
  });

  function scratchFile(content) {
    const folder = mkdtempSync(join(tmpdir(), "pi-ai-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "file"), content);
    return join(folder, "file");
  }

  test("Bedrock signs with a profile's keys, for an ARN's own region", async () => {
    vi.stubEnv(
      "AWS_SHARED_CREDENTIALS_FILE",
      scratchFile("[work]\naws_access_key_id=AKIDWORK\naws_secret_access_key=s\n"),
    );
    vi.stubEnv("AWS_CONFIG_FILE", scratchFile("[profile work]\nregion=ap-south-1\n"));
    const api = "bedrock-converse-stream";
    const options = { apiKey: undefined, env: { AWS_PROFILE: "work" } };
    expect((await ask(api, [says(api)], { options })).headers.authorization).toMatch(
      /AKIDWORK\/\d+\/ap-south-1\/bedrock\//,
    );
    const id = "arn:aws:bedrock:eu-west-3:1:inference-profile/x";
    const { path, headers } = await ask(api, [says(api)], { model: { id }, options });
    expect(path).toBe(`/model/${encodeURIComponent(id)}/converse-stream`);
    expect(headers.authorization).toContain("/eu-west-3/");
  });

  test("Vertex signs in with Google's default credentials, once", async () => {
    vi.stubEnv("NO_PROXY", "127.0.0.1");
    const tokens = await serve(
      answer(200, { access_token: "google-token", expires_in: 3600 }, { "content-type": "application/json" }),
    );
    const account = {
      type: "external_account",
      audience: "test",
      subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
      token_url: tokens.url,
      credential_source: { file: scratchFile("subject") },
    };
    const env = {
      GOOGLE_APPLICATION_CREDENTIALS: scratchFile(JSON.stringify(account)),
      GOOGLE_CLOUD_PROJECT: "p",
      GOOGLE_CLOUD_LOCATION: "l",
    };
    for (const _ of [1, 2]) {
      const { path, headers } = await ask("google-vertex", [says("google-generative-ai")], {
        options: { apiKey: undefined, env },
      });
      expect(path).toBe("/v1/projects/p/locations/l/publishers/google/models/m:streamGenerateContent?alt=sse");
      expect([headers.authorization, headers["x-goog-api-key"]]).toEqual(["Bearer google-token", undefined]);
    }
    expect(tokens.requests).toHaveLength(1);
  });

  test("Vertex with unreadable credentials says how to get some", async () => {
    const env = { GOOGLE_APPLICATION_CREDENTIALS: `${scratchFile("")}-missing`, GOOGLE_CLOUD_PROJECT: "p" };
    const { message } = await ask("google-vertex", [answer(500)], { options: { apiKey: undefined, env } });
    expect(message).toMatchObject({ failure: { kind: "auth" }, errorMessage: expect.stringContaining("gcloud auth") });
  });
});
