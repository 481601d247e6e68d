// Each workload is a function of its size, so that `--scale 10` shows how time and memory grow.
const LINE = "  const total = items.reduce((sum, item) => sum + item.price, 0); // cents\n";
const DONE = { content: "done" };

const useTool = (name, args) => ({ toolCalls: [{ name, arguments: JSON.stringify(args) }] });
const readThenFinish = (count) => (results) =>
  results < count ? useTool("read", { path: `${results % 200}.ts` }) : DONE;
const sources = () => Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`${n}.ts`, [LINE.repeat(20)]]));

/** The lines of a session of about 5 KB a turn, compacted a few turns before its end. */
function* sessionLines(cwd, turns) {
  const timestamp = new Date(0).toISOString();
  let id = 0;
  const entry = ({ type, ...fields }) =>
    `${JSON.stringify({ type, id: `e${++id}`, parentId: id > 1 ? `e${id - 1}` : null, timestamp, ...fields })}\n`;
  const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const usage = { ...tokens, totalTokens: 0, cost: { ...tokens, total: 0 } };
  const content = [{ type: "text", text: LINE.repeat(30) }];
  const reply = { api: "openai-completions", provider: "bench", model: "bench", usage, stopReason: "stop" };
  yield `${JSON.stringify({ type: "session", version: 3, id: "long", timestamp, cwd })}\n`;
  for (let turn = turns; turn > 0; turn--) {
    if (turn === 4)
      yield entry({ type: "compaction", summary: "So far.", firstKeptEntryId: `e${id - 1}`, tokensBefore: 1e5 });
    yield entry({ type: "message", message: { role: "user", content, timestamp: 0 } });
    yield entry({ type: "message", message: { role: "assistant", content, ...reply, timestamp: 0 } });
  }
}

let edits = 0;
const byTool = () => useTool("write", { path: "src/0/0.ts", content: `// edit ${edits++}\n` });
/** A command may change any file, so pi must look at them all. */
const byCommand = () => useTool("bash", { command: `echo // edit ${edits++} > src/0/0.ts` });
const CHECKPOINTS = [".pi/agent/checkpoints"];

/** One file is written in a git repository that is packed, as a clone is. */
const editInRepository = (count, edit) => ({
  isRepository: true,
  files: () =>
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`src/${n % 200}/${n}.ts`, [`// ${n}\n`, LINE.repeat(26)]]),
    ),
  reply: (results) => (results ? DONE : edit()),
});

/** Where in the scratch home pi and Node keep compiled code. */
const CODE_CACHES = [".cache", "node-compile-cache"];

/** The public pi has no batch, so its users start a process for each job. */
const batchOf = (jobs) => ({
  stdin: Array.from({ length: jobs }, (_, n) => `job-${n}\n`).join(""),
  own: (pi, model) => [...pi, "batch", "-", "--each", "{}", "--jobs", "2", ...model],
  peer: (pi, model) => ["xargs", "-n1", "-P2", ...pi, ...model, "-p"],
});

/**
 * `reply` gets the number of tool results so far. `files` gives each file as a list of pieces. `own` and `peer` give
 * the whole command of each side, where that is not `pi ARGS -p go`. `forget` names what is removed from the scratch home
 * before each run.
 */
export const workloads = {
  "one-shot": () => ({}),
  "first-run": () => ({ forget: CODE_CACHES }),
  "anthropic-read": () => ({ api: "anthropic-messages", reply: readThenFinish(1), files: sources }),
  "gemini-one-shot": () => ({ api: "google-generative-ai" }),
  // The public pi speaks only HTTP/2 to Bedrock, which the mock does not.
  "bedrock-one-shot": () => ({ api: "bedrock-converse-stream", withoutPeer: true }),
  "piped-diff": (scale) => ({ api: "openai-responses", stdin: LINE.repeat(2000 * scale) }),
  "200-turns": (scale) => ({ reply: readThenFinish(200 * scale), files: sources }),
  "json-50k-deltas": (scale) => ({
    args: ["--mode", "json"],
    reply: () => ({ content: "done".repeat(50_000 * scale) }),
    chunkSize: 4,
  }),
  "write-1mb": (scale) => ({
    reply: (results) => (results ? DONE : useTool("write", { path: "big.ts", content: LINE.repeat(13_500 * scale) })),
    chunkSize: 20,
  }),
  "resume-50mb": (scale) => ({
    args: ["--session", "long.jsonl"],
    files: (cwd) => ({ "long.jsonl": sessionLines(cwd, 10_000 * scale) }),
  }),
  "edit-20k-files": (scale) => editInRepository(20_000 * scale, byTool),
  "first-edit-20k": (scale) => ({ ...editInRepository(20_000 * scale, byTool), forget: CHECKPOINTS }),
  "command-20k-files": (scale) => editInRepository(20_000 * scale, byCommand),
  "first-command-20k": (scale) => ({ ...editInRepository(20_000 * scale, byCommand), forget: CHECKPOINTS }),
  "batch-40": (scale) => batchOf(40 * scale),
  "batch-200": (scale) => ({ ...batchOf(200 * scale), withoutPeer: true }),
  "batch-2000": (scale) => ({ ...batchOf(2000 * scale), withoutPeer: true }),
};
