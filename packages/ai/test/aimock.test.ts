import { LLMock } from "@copilotkit/aimock";
import { completeSimple } from "@pi/ai";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hello, modelOf, png, result, text, user } from "./support/messages.ts";
import { APIS, OPTIONS } from "./support/wire.ts";

const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 3 });
const toolCalls = ["a", "b"].map((path) => ({ name: "read", arguments: JSON.stringify({ path }) }));

beforeAll(async () => {
  mock.on({ predicate: ({ messages }) => messages.some(({ role }) => role === "tool") }, { content: "Both are read." });
  mock.onMessage("read both", { toolCalls });
  mock.onMessage("think", { content: "Forty-two, 你好", reasoning: "Let me see." });
  mock.onMessage("fail", { error: { message: "Rate limited", type: "rate_limit_error" }, status: 429 });
  await mock.start();
});
afterAll(() => mock.stop());

const PATHS = { "openai-completions": "/v1", "openai-responses": "/v1", "google-vertex": "/v1/projects/p/locations/l" };
const modelFor = (api) => modelOf(api, mock.url + (PATHS[api] ?? ""));
const ask = (api, messages) => completeSimple(modelFor(api), { ...hello, messages }, { ...OPTIONS, reasoning: "low" });

describe.each([...APIS, "google-vertex"])("%s against aimock", (api) => {
  test("streams thinking and text", async () => {
    const message = await ask(api, [user([text("think"), png()])]);
    expect(message).toMatchObject({
      stopReason: "stop",
      content: [{ thinking: "Let me see." }, { text: "Forty-two, 你好" }],
    });
  });

  test("makes two calls, and any API takes their results", async () => {
    const messages = [user("read both")];
    const first = await ask(api, messages);
    const calls = first.content.filter(({ type }) => type === "toolCall");
    expect([first.stopReason, ...calls.map((call) => call.arguments.path)]).toEqual(["toolUse", "a", "b"]);
    for (const next of APIS) {
      const second = await ask(next, [...messages, first, ...calls.map(({ id }) => result(id))]);
      expect(second.content.at(-1).text).toBe("Both are read.");
    }
  });

  test("classifies a rate limit", async () => {
    expect(await ask(api, [user("fail")])).toMatchObject({
      errorMessage: "Rate limited",
      failure: { kind: "transient", status: 429 },
    });
  });
});
