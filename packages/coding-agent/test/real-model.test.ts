// Runs pi against a real model on llama.cpp's server. Off unless PI_TEST_GGUF and PI_TEST_LLAMA_SERVER name the two.
// With PI_TEST_RECORD=1 it also writes the streams that packages/ai/test/llama-server.test.ts replays.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { completeSimple } from "@pi/ai";
import { beforeAll, describe, expect, test } from "vitest";
import { startLlamaServer } from "./support/llama-server.ts";
import { createProject } from "./support/project.ts";
import { afterExamples } from "./support/tool-examples.ts";

const { PI_TEST_GGUF, PI_TEST_LLAMA_SERVER, PI_TEST_RECORD } = process.env;
const FIXTURES = join(import.meta.dirname, "../../ai/test/fixtures/llama-server");
const PATHS = { "openai-completions": "/v1", "anthropic-messages": "", "openai-responses": "/v1" };
const CUT_OFF = /"finish_reason":"length"|"stop_reason":"max_tokens"|"output_tokens":100\b/;

describe.runIf(PI_TEST_GGUF && PI_TEST_LLAMA_SERVER)("a real model on llama-server", { timeout: 600_000 }, () => {
  let server;
  beforeAll(async () => {
    server = await startLlamaServer(PI_TEST_LLAMA_SERVER, PI_TEST_GGUF);
    return server.stop;
  });

  describe.each(Object.keys(PATHS))("over %s", (api) => {
    const baseUrl = () => server.url + PATHS[api];
    const flags = () => ["--base-url", baseUrl(), "--api", api, "--model", "test-model", "--max-turns", "5"];
    const ask = (context, options) => {
      const model = { id: "test-model", api, provider: "test", baseUrl: baseUrl(), input: ["text"] };
      return completeSimple({ ...model, contextWindow: 4096, maxTokens: 100 }, context, options);
    };
    async function setUp(files = {}) {
      const project = await createProject([], { files });
      const llama = { baseUrl: baseUrl(), models: [{ id: "test-model", maxTokens: 100 }] };
      project.write(`${project.agentDir}/models.json`, { providers: { llama } });
      return project;
    }
    /** A small model may ramble up to its limit. The exit code has to say which it did. */
    const expectedCode = async () => (CUT_OFF.test(await server.responses.at(-1)) ? 1 : 0);
    async function record(name) {
      if (!PI_TEST_RECORD) return;
      mkdirSync(join(FIXTURES, api), { recursive: true });
      writeFileSync(join(FIXTURES, api, name), await server.responses.at(-1));
    }

    test("echo hi | pi", async () => {
      const run = await (await setUp()).run(flags(), { shell: "echo hi | pi" });
      await record("hi.sse");
      expect(run).toMatchObject({ code: await expectedCode(), stdout: expect.stringMatching(/\w/) });
    });

    test('git diff | pi -p "write a commit message"', async () => {
      const project = await setUp({ "greet.js": 'console.log("Helo");\n' });
      execFileSync("sh", ["-c", "git init -q && git add ."], { cwd: project.cwd, env: project.env });
      project.write("greet.js", 'console.log("Hello");\n');
      const run = await project.run([...flags(), "-p", "write a commit message"], { shell: "git diff | pi" });
      await record("commit-message.sse");
      expect(run).toMatchObject({ code: await expectedCode(), stdout: expect.stringMatching(/\w/) });
    });

    test('pi --mode json -p "Read README.md and summarize it"', async () => {
      const project = await setUp({ "README.md": "# Lantern\n\nIt lights paths.\n" });
      const run = await project.run([...flags(), "--mode", "json", "-p", "Read README.md and summarize it"]);
      await record("summary.sse");
      const settled = run.events().at(-1);
      expect(settled).toMatchObject({ type: "agent_settled", text: expect.stringMatching(/\w/) });
      expect(settled.usage.output).toBeGreaterThan(0);
      expect(run.code).toBe(await expectedCode());
    });

    test("a history with calls and results is accepted, and a call comes back", async () => {
      const reply = await ask(afterExamples("README.md"));
      await record("tool-call.sse");
      expect(reply.stopReason).toBe("toolUse");
      expect(reply.content.at(-1)).toMatchObject({ name: "read", arguments: { path: "README.md" } });
    });

    test("a reply that reaches the output limit is cut off", async () => {
      const reply = await ask({ messages: [{ role: "user", content: "Tell a long story." }] }, { maxTokens: 8 });
      await record("cut-off.sse");
      expect(reply.stopReason).toBe("length");
    });

    test("a prompt past the context is an overflow", async () => {
      const reply = await ask({ messages: [{ role: "user", content: "word ".repeat(5000) }] });
      await record("overflow.json");
      expect(reply.failure).toMatchObject({ kind: "overflow", status: 400 });
    });
  });
});
