// What checkpoints add to a prompt that writes one file, in a generated git repository. See docs/unattended.md.
// usage: node bench/checkpoints.mjs [FILES]
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { LLMock } from "@copilotkit/aimock";

const RUNS = 7;
const CLI = fileURLToPath(new URL("../packages/coding-agent/dist/cli.js", import.meta.url));
const files = Number(process.argv[2] ?? 20_000);
const home = mkdtempSync(join(tmpdir(), "pi-bench-"));
const [cwd, agentDir] = [join(home, "project"), join(home, ".pi/agent")];
const run = (program, ...args) =>
  promisify(execFile)(program, args, { cwd, env: { PATH: process.env.PATH, HOME: home } });

const mock = new LLMock({ port: 0, host: "127.0.0.1" });
mock.on({ predicate: () => true }, ({ messages }) => {
  const call = { name: "write", arguments: JSON.stringify({ path: "changed.txt", content: `${Math.random()}` }) };
  return messages.at(-1).role === "tool" ? { content: "done" } : { toolCalls: [call] };
});
const server = ["--base-url", `${await mock.start()}/v1`, "--model", "bench"];

async function time(enabled) {
  writeFileSync(join(agentDir, "settings.json"), JSON.stringify({ checkpoints: { enabled } }));
  const began = performance.now();
  const { stdout } = await run(process.execPath, CLI, ...server, "--no-stdin", "--mode", "json", "go");
  if (stdout.includes('"filesChanged":["changed.txt"]') !== enabled) throw new Error(`Unexpected run: ${stdout}`);
  return Math.round(performance.now() - began);
}

try {
  mkdirSync(agentDir, { recursive: true });
  for (let n = 0; n < files; n++) {
    const folder = join(cwd, `package-${n % 40}`, `folder-${n % 1000}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `file-${n}.txt`), randomBytes(1024).toString("hex"));
  }
  await run("git", "init");
  await run("git", "add", "--all");
  console.log(`${files} files of 2 KB. The first prompt: ${await time(true)} ms`);
  const [off, on] = [[], []];
  for (let round = 0; round < RUNS; round++) {
    off.push(await time(false));
    on.push(await time(true));
  }
  const median = (times) => times.sort((a, b) => a - b)[RUNS >> 1];
  console.log(`Later prompts, median of ${RUNS}: ${median(on)} ms, and ${median(off)} ms with checkpoints off`);
} finally {
  await mock.stop();
  rmSync(home, { recursive: true });
}
