// Runs --local on the real node-llama-cpp, which it installs from the registry. Off unless PI_TEST_GGUF names a model.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Type } from "@pi/ai";
import { beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { ModelStore } from "../../../src/features/local/model-store.ts";
import { streamFrom } from "../../../src/features/local/stream.ts";
import { startHub } from "../../support/hub.ts";
import { createProject } from "../../support/project.ts";
import { expectJobDone, JOBS } from "../../support/real-jobs.ts";

const { PI_TEST_GGUF } = process.env;

describe.runIf(PI_TEST_GGUF)("a real model in the process", { timeout: 600_000 }, () => {
  let agentDir;
  beforeAll(() => {
    agentDir = mkdtempSync(join(tmpdir(), "pi-local-"));
    return () => rmSync(agentDir, { recursive: true });
  });
  beforeEach(() => {
    vi.stubEnv("PI_LOCAL_THREADS", "1").stubEnv("PI_LOCAL_CONTEXT", "1024");
  });
  const model = { id: "maker/tiny-GGUF", api: "node-llama-cpp", provider: "local", maxTokens: 2000 };
  const stream = (context, options) =>
    streamFrom(new ModelStore(agentDir))(model, context, { temperature: 0, ...options });
  const say = (content) => ({ messages: [{ role: "user", content }] });
  const askToRead = (parameters) => ({
    ...say("Read the file README.md"),
    tools: [{ name: "read", description: "Reads a file", parameters }],
  });

  test("a first run installs, downloads and answers", async () => {
    const hub = await startHub({ "tiny.gguf": readFileSync(PI_TEST_GGUF) });
    const project = await createProject();
    project.write(`${agentDir}/models.json`, {
      providers: { local: { modelOverrides: { [model.id]: { samplingParams: { temperature: 0 } } } } },
    });
    const env = { ...process.env, HF_ENDPOINT: hub.url, PI_CODING_AGENT_DIR: agentDir, PI_LOCAL_CONTEXT: "" };
    const run = await project.run(["--local-model", model.id, "--no-tools", "-p", "What is the capital of France?"], {
      env,
    });
    expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining("Paris") });
  });

  test.each(JOBS)("the model calls $tool and finishes the job", async (job) => {
    const env = { PI_CODING_AGENT_DIR: agentDir, PI_LOCAL_THREADS: "1", PI_LOCAL_CONTEXT: "4096" };
    const flags = ["--local", "--max-turns", "5"];
    await expectJobDone(job, await createProject(), { folderName: "garden", flags, env });
  });

  // A known fault: the grammar allows the shorter call, but this model never makes it in the process.
  test.fails("a call may leave out what is optional", async () => {
    const context = askToRead(Type.Object({ path: Type.String(), limit: Type.Optional(Type.Integer()) }));
    const earlier = ["a.txt", "main.c"].flatMap((path) => [
      { role: "user", content: `Read the file ${path}` },
      {
        role: "assistant",
        content: [{ type: "toolCall", id: path, name: "read", arguments: { path } }],
        stopReason: "toolUse",
      },
      { role: "toolResult", toolCallId: path, toolName: "read", content: [{ type: "text", text: "empty" }] },
      { role: "assistant", content: [{ type: "text", text: "It is empty." }], stopReason: "stop" },
    ]);
    const reply = await stream({ ...context, messages: [...earlier, ...context.messages] }).result();
    expect(reply.stopReason).toBe("toolUse");
    expect(reply.content.at(-1).arguments).toEqual({ path: "README.md" });
  });

  test("a call is held to its schema", async () => {
    const parameters = Type.Object({ speed: Type.Union([Type.Literal("fast"), Type.Literal("slow")]) });
    const reply = await stream(askToRead(parameters)).result();
    expect(reply.content.at(-1).arguments).toEqual({ speed: expect.stringMatching(/^(fast|slow)$/) });
  });

  test("an abort ends the reply, and the next request reuses the prompt", async () => {
    const controller = new AbortController();
    const events = stream(say("Tell a long story."), { signal: controller.signal });
    for await (const { type } of events) if (type === "text_delta") controller.abort();
    expect((await events.result()).stopReason).toBe("aborted");
    const next = await stream(say("Tell a long story."), { maxTokens: 8 }).result();
    expect(next).toMatchObject({ stopReason: "length", usage: { output: 8 } });
    expect(next.usage.cacheRead).toBeGreaterThan(next.usage.input);
  });

  test("the context overflows, before a reply or in the middle of one, and is never shifted", async () => {
    const before = await stream(say("word ".repeat(1100))).result();
    expect(before).toMatchObject({ content: [], failure: { kind: "overflow" } });
    // The only arguments that this schema allows are longer than the room that is left.
    const parameters = Type.Object({ path: Type.Literal("1234567890".repeat(150)) });
    const during = await stream(askToRead(parameters)).result();
    expect(during).toMatchObject({ content: [{ type: "toolCall" }], failure: { kind: "overflow" } });
  });
});
