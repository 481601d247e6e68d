import { once } from "node:events";
import { completeSimple, streamSimple } from "@pi/ai";
import { describe, expect, test, vi } from "vitest";
import { collect, hello, modelOf, result } from "./support/messages.ts";
import { answer, serve } from "./support/server.ts";
import { APIS, ask, encode, OPTIONS, says, streams, WIRES } from "./support/wire.ts";

describe.each(APIS)("%s", (api) => {
  const { work, say, end, reasons, failure, replayed } = WIRES[api];
  const works = streams(api, [...work, ...end(reasons[0])]);
  const stalls = (response) => response.write(encode(api, say("half")));
  const after = (message) => ({ ...hello, messages: [...hello.messages, message, result("id0"), result("id1")] });

  test("streams thinking, text and parallel calls, and prices the usage", async () => {
    const events = await collect(streamSimple(modelOf(api, (await serve(works)).url), hello, OPTIONS));
    const { message } = events.at(-1);
    expect(message).toMatchObject({
      stopReason: "toolUse",
      content: [
        { thinking: "hm" },
        { text: "On it" },
        { id: "id0", name: "read", arguments: { path: "a" } },
        { id: "id1", name: "read", arguments: { path: "a" } },
      ],
      usage: { input: 70, cacheRead: 30, output: 20, totalTokens: 120, cost: { total: 113 } },
    });
    for (const [index, kind] of ["thinking", "text", "toolcall", "toolcall"].entries()) {
      const types = events.filter(({ contentIndex }) => contentIndex === index).map(({ type }) => type);
      expect(types).toEqual([`${kind}_start`, `${kind}_delta`, `${kind}_end`]);
    }
  });

  test("replays its own reasoning exactly, on the same connection, and never another model's", async () => {
    const { message, url, requests, sockets } = await ask(api, [works]);
    await new Promise((resolve) => setTimeout(resolve, 50));
    await completeSimple(modelOf(api, url), after(message), OPTIONS);
    expect(requests[1].raw).toContain(replayed);
    expect(sockets.size).toBe(1);
    await completeSimple(modelOf(api, url, { id: "other" }), after(message), OPTIONS);
    expect(requests[2].raw).not.toContain(replayed);
  });

  test("drops refused reasoning, tries once more, and leaves it out from then on", async () => {
    const context = after((await ask(api, [works])).message);
    const refusal = answer(400, { message: "Invalid `signature` in `thinking` block" });
    const { message, url, requests } = await ask(api, [refusal, says(api)], { context });
    expect(message.stopReason).toBe("stop");
    await completeSimple(modelOf(api, url), context, OPTIONS);
    expect(requests.map(({ raw }) => raw.includes(replayed))).toEqual([true, false, false]);
  });

  test("reports the output limit", async () => {
    const { message } = await ask(api, [streams(api, [...say("half"), ...end(reasons[1])])]);
    expect(message).toMatchObject({ stopReason: "length", content: [{ text: "half" }] });
  });

  test("a filtered reply is an error that names the cause and keeps its usage", async () => {
    const { message } = await ask(api, [streams(api, [...say("half"), ...end(reasons[2])])]);
    expect(message).toMatchObject({ stopReason: "error", failure: { kind: "invalid" }, usage: { output: 20 } });
    expect(message.errorMessage).toContain(reasons[2]);
  });

  test.each([
    ["ends early", streams(api, say("half"))],
    ["ends inside an event", (response) => response.end(encode(api, say("half")).subarray(0, -9))],
    ["is reset", (response) => response.write(encode(api, say("half")), () => response.destroy())],
    ["holds an error", streams(api, [...say("half"), failure])],
  ])("a stream that %s is a transient failure", async (_, respond) => {
    const { message } = await ask(api, [respond]);
    expect(message).toMatchObject({ stopReason: "error", failure: { kind: "transient" } });
  });

  test("an HTTP error gives the status, the wait and the server's words, after one request", async () => {
    const { message, requests } = await ask(api, [
      answer(429, { error: { message: "Slow\ndown, secret-key" } }, { "retry-after": "7" }),
    ]);
    expect(message.errorMessage).toBe("Slow down, [key]");
    expect(message.failure).toEqual({ kind: "transient", status: 429, retryAfterMs: 7000 });
    expect(requests).toHaveLength(1);
  });

  test("retries a request when maxRetries allows it", async () => {
    const busy = answer(503, "", { "retry-after-ms": "1" });
    const { message } = await ask(api, [busy, busy, says(api)], { options: { maxRetries: 2 } });
    expect(message.stopReason).toBe("stop");
  });

  test("a web page in place of a stream points at the base URL", async () => {
    const { message } = await ask(api, [
      answer(200, "<html><title>Sign in</title></html>", { "content-type": "text/html" }),
    ]);
    expect(message.errorMessage).toMatch(/check the base URL.*Sign in$/);
    expect(message.failure.kind).toBe("invalid");
  });

  test("an abort keeps the text so far and closes the connection", async () => {
    const { url, sockets } = await serve(stalls);
    const controller = new AbortController();
    const stream = streamSimple(modelOf(api, url), hello, { ...OPTIONS, signal: controller.signal });
    for await (const event of stream) if (event.type === "text_delta") setImmediate(() => controller.abort());
    expect(await stream.result()).toMatchObject({ stopReason: "aborted", content: [{ text: "half" }] });
    for (const socket of sockets) if (!socket.destroyed) await once(socket, "close");
  });

  test("requests that overlap keep their own signal, key and history", async () => {
    const { url, requests } = await serve((response, { headers }) =>
      JSON.stringify(headers).includes("other-key") ? says(api)(response) : stalls(response),
    );
    const start = (content, options) => {
      const context = { messages: [{ role: "user", content, timestamp: 1 }] };
      return completeSimple(modelOf(api, url), context, { ...OPTIONS, ...options });
    };
    const controller = new AbortController();
    const aborted = start("first", { signal: controller.signal });
    const silent = start("second", { idleTimeoutMs: 200 });
    const answered = start("third", { apiKey: "other-key" });
    expect([(await answered).stopReason, (await silent).stopReason]).toEqual(["stop", "error"]);
    controller.abort();
    expect((await aborted).stopReason).toBe("aborted");
    expect(requests.map(({ raw }) => raw.match(/first|second|third/g).join()).sort()).toEqual([
      "first",
      "second",
      "third",
    ]);
  });

  test("a reader that leaves closes the connection", async () => {
    const { url, sockets } = await serve(stalls);
    const stream = streamSimple(modelOf(api, url), hello, OPTIONS);
    for await (const event of stream) if (event.type === "text_delta") break;
    expect((await stream.result()).stopReason).toBe("aborted");
    for (const socket of sockets) if (!socket.destroyed) await once(socket, "close");
  });

  test.each([
    ["before its headers", () => {}],
    ["in the stream", stalls],
  ])("a server that falls silent %s times out", async (_, respond) => {
    const { message } = await ask(api, [respond], { options: { idleTimeoutMs: 100 } });
    expect(message.failure).toEqual({ kind: "transient" });
    expect(message.errorMessage).toMatch(/127\.0\.0\.1:\d+ sent nothing for 0.1 s/);
  });

  test("goes through the proxy, with the model's and the caller's headers", async () => {
    const proxy = await serve(says(api));
    const options = { env: { ...OPTIONS.env, HTTP_PROXY: proxy.url }, headers: { "X-B": "2" } };
    const { message, requests } = await ask(api, [answer(500)], { model: { headers: { "X-A": "1" } }, options });
    expect([message.stopReason, requests.length]).toEqual(["stop", 0]);
    expect(proxy.requests[0].headers).toMatchObject({ "x-a": "1", "x-b": "2" });
    expect(JSON.stringify(proxy.requests[0].headers)).toContain("secret-key");
  });

  test("names the proxy that may have given an error", async () => {
    const proxy = await serve(answer(502, "no route"));
    const { message } = await ask(api, [says(api)], { options: { env: { ...OPTIONS.env, HTTP_PROXY: proxy.url } } });
    expect(message.errorMessage).toMatch(/^no route .*proxy.*NO_PROXY/);
  });

  test("takes no credential from the environment for another provider's server", async () => {
    for (const vendor of ["OPENAI", "ANTHROPIC", "GEMINI", "GOOGLE"]) {
      for (const name of ["API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"])
        vi.stubEnv(`${vendor}_${name}`, "leak");
      vi.stubEnv(`${vendor}_CUSTOM_HEADERS`, "X-Token: leak");
    }
    const apiKey = api === "bedrock-converse-stream" ? "token" : undefined;
    const { message, headers } = await ask(api, [says(api)], {
      options: { apiKey, env: { ...process.env, ...OPTIONS.env, NO_PROXY: "*", no_proxy: "*" } },
    });
    expect(message.stopReason).toBe("stop");
    expect(JSON.stringify(headers)).not.toMatch(/leak|unused/);
    expect(headers.authorization).toBe(apiKey && "Bearer token");
  });
});

test("an unknown api, a bad base URL and a broken key are errors that say so", async () => {
  const errorOf = async (api, url, options) => (await completeSimple(modelOf(api, url), hello, options)).errorMessage;
  const { url } = await serve(answer(500));
  expect(await errorOf("opnai", url)).toMatch(/Unknown api "opnai".*openai-completions/);
  expect(await errorOf("openai-completions", url.slice(7))).toMatch(/is not an http/);
  expect(await errorOf("openai-completions", url, { apiKey: "a\nb" })).toMatch(/line break/);
});
