// Measures the terminal interface in a pseudo-terminal: how soon it takes keys, and how fast it echoes them while a
// long answer streams into a long session. See docs/interactive.md.
// usage: [PEER_CMD="node …/cli.js"] node bench/terminal.mjs [--runs 7] [--keys 200] [--messages 2000]
import { once } from "node:events";
import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import pty from "@lydell/node-pty";
import xterm from "@xterm/headless";

const SIZE = { cols: 100, rows: 40 };
const LIMIT_MS = 60_000;
const SECTION = `## A heading

Some **bold** text with \`code\` in it, long enough to be wrapped on a terminal that is a hundred columns wide, or less.

- one item
- another item, 中文

| Name | Value |
|---|--:|
| first | 1 |

\`\`\`ts
export function add(a: number, b: number): number {
  return a + b; // the sum
}
\`\`\`

`;

/** A model that never stops answering, at about 500 tokens a second. */
async function startModel() {
  const server = createServer(async (request, response) => {
    await once(request.resume(), "end");
    response.writeHead(200, { "content-type": "text/event-stream" });
    const pieces = SECTION.match(/.{1,8}/gs);
    for (let sent = 0; !response.destroyed; sent++) {
      const delta = { content: pieces[sent % pieces.length] };
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta }] })}\n\n`);
      await sleep(4);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

function sessionText(cwd, count) {
  const timestamp = new Date().toISOString();
  const tokens = { input: 10, output: 10, cacheRead: 0, cacheWrite: 0 };
  const usage = { ...tokens, totalTokens: 20, cost: { ...tokens, total: 0 } };
  const reply = {
    role: "assistant",
    api: "openai-completions",
    provider: "bench",
    model: "bench",
    stopReason: "stop",
    usage,
  };
  const entries = Array.from({ length: count }, (_, index) => {
    const content = [{ type: "text", text: index % 2 ? SECTION : `Question ${index}` }];
    const message = { ...(index % 2 ? reply : { role: "user" }), content, timestamp: index };
    return { type: "message", id: `m${index}`, parentId: index > 0 ? `m${index - 1}` : null, timestamp, message };
  });
  const header = { type: "session", version: 3, id: "bench", timestamp, cwd };
  return [header, ...entries].map((entry) => `${JSON.stringify(entry)}\n`).join("");
}

async function makeHome(port) {
  const home = await realpath(await mkdtemp(join(tmpdir(), "pi-bench-")));
  const agentDir = join(home, ".pi/agent");
  await mkdir(agentDir, { recursive: true });
  const models = [{ id: "bench", contextWindow: 1e7 }];
  const bench = { api: "openai-completions", baseUrl: `http://127.0.0.1:${port}/v1`, apiKey: "bench-key", models };
  await writeFile(join(agentDir, "models.json"), JSON.stringify({ providers: { bench } }));
  return home;
}

/** Starts `command` in a terminal. `shown` resolves with the time of the output that put a text on the screen. */
function open([program, ...words], home, args = []) {
  const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8", PI_OFFLINE: "1", PI_LOCAL_SERVERS: "none" };
  const options = { ...SIZE, name: "xterm-256color", cwd: home, env };
  const screen = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
  const began = performance.now();
  const child = pty.spawn(program, [...words, "--model", "bench/bench", ...args], options);
  const exited = new Promise((resolve) => child.onExit(resolve));
  const has = (text) => {
    const buffer = screen.buffer.active;
    const row = (_, y) => buffer.getLine(buffer.baseY + y).translateToString(true);
    return Array.from({ length: SIZE.rows }, row).some((line) => line.includes(text));
  };
  let check = () => {};
  screen.onData((answer) => child.write(answer));
  child.onData((data) => {
    const at = performance.now();
    screen.write(data, () => check(at));
  });
  const shown = (text) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`${words.at(-1)} never showed "${text}".`)), LIMIT_MS);
      check = (at) => {
        if (!has(text)) return;
        clearTimeout(timer);
        resolve(at);
      };
    });
  const close = () => {
    child.kill("SIGKILL");
    return exited;
  };
  return { began, shown, close, type: (keys) => child.write(keys) };
}

/** Only an editor turns "qzx", Ctrl+A, "w" into "wqzx". It is typed again and again, in case early keys are lost. */
async function untilReady(terminal) {
  const timer = setInterval(() => terminal.type("\x05\x15qzx\x01w"), 10);
  return (await terminal.shown("wqzx").finally(() => clearInterval(timer))) - terminal.began;
}

async function timeStart(command, home) {
  const terminal = open(command, home, ["--no-session"]);
  return untilReady(terminal).finally(terminal.close);
}

async function timeEcho(command, home, { keys, messages }) {
  const file = join(home, "long.jsonl");
  await writeFile(file, sessionText(home, messages));
  const terminal = open(command, home, ["--session", file]);
  try {
    const ready = await untilReady(terminal);
    await sleep(2000);
    terminal.type("\r");
    await sleep(2000);
    const echoes = [];
    for (let index = 0; index < keys; index++) {
      const typed = "0123456789".repeat(5).slice(0, (index % 50) + 1);
      if (typed.length === 1) terminal.type("\x15key:");
      await sleep(40 + (index % 7) * 5);
      const sent = performance.now();
      terminal.type(typed.at(-1));
      echoes.push((await terminal.shown(`key:${typed}`)) - sent);
    }
    return { ready, echoes };
  } finally {
    await terminal.close();
  }
}

const number = (fallback) => ({ type: "string", default: String(fallback) });
const { values } = parseArgs({ options: { runs: number(7), keys: number(200), messages: number(2000) } });
const [runs, keys, messages] = [values.runs, values.keys, values.messages].map(Number);
const ours = [process.execPath, join(import.meta.dirname, "../packages/coding-agent/dist/cli.js")];
const commands = [ours, ...(process.env.PEER_CMD ? [process.env.PEER_CMD.split(" ")] : [])];

const model = await startModel();
const sides = [];
for (const command of commands) sides.push({ command, home: await makeHome(model.address().port), starts: [] });
try {
  for (let round = 0; round <= runs; round++) {
    for (const { command, home, starts } of sides) starts.push(await timeStart(command, home));
  }
  for (const side of sides) Object.assign(side, await timeEcho(side.command, side.home, { keys, messages }));
} finally {
  model.close().closeAllConnections();
  for (const { home } of sides) await rm(home, { recursive: true, maxRetries: 5 });
}

const rank = (samples, share) => samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1];
const FIGURES = {
  // The first round only warms the caches.
  [`Takes keys, median of ${runs}`]: ({ starts }) => rank(starts.slice(1), 0.5),
  [`Takes keys with ${messages} messages`]: ({ ready }) => ready,
  [`Echo while streaming, median of ${keys}`]: ({ echoes }) => rank(echoes, 0.5),
  "Echo, 95th percentile": ({ echoes }) => rank(echoes, 0.95),
  "Echo, slowest": ({ echoes }) => rank(echoes, 1),
};
const row = (label, cells) => console.log(label.padEnd(40) + cells.map((cell) => cell.padStart(10)).join(""));
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
row("Milliseconds", ["pi", "peer"].slice(0, sides.length));
for (const [label, figure] of Object.entries(FIGURES))
  row(
    label,
    sides.map((side) => figure(side).toFixed(1)),
  );
