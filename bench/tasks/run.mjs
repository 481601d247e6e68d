// Gives the tasks to a pi command and reports how it did. See docs/tasks.md.
import { setMaxListeners } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { attempt } from "./attempt.mjs";
import { TASKS } from "./tasks.mjs";

const USAGE = `Usage: node bench/tasks/run.mjs [options] -- COMMAND [its flags, such as --model]
  --only TASK        run this task; may be repeated (${TASKS.join(", ")})
  --runs N           attempts at each task (default 1)
  --jobs N           attempts at the same time (default 1)
  --timeout SECONDS  the limit of one attempt (default 300)
  --logs FOLDER      keep the events of each attempt
  --json             print JSON in place of a Markdown table`;

const COUNTS = ["turns", "calls", "failedCalls", "input", "output", "cost", "seconds"];
const HEADINGS = [
  "Task",
  "Passed",
  "Exit",
  "Turns",
  "Calls",
  "Failed calls",
  "Tokens in",
  "Tokens out",
  "Cost",
  "Seconds",
];

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: { type: "string", multiple: true, default: TASKS },
      runs: { type: "string", default: "1" },
      jobs: { type: "string", default: "1" },
      timeout: { type: "string", default: "300" },
      logs: { type: "string" },
      json: { type: "boolean" },
    },
  });
  const unknown = values.only.find((task) => !TASKS.includes(task));
  if (unknown !== undefined) throw new Error(`There is no task "${unknown}".`);
  for (const name of ["runs", "jobs", "timeout"]) {
    if (!/^[1-9]\d{0,5}$/.test(values[name])) throw new Error(`--${name} takes a whole number above 0.`);
  }
  if (positionals.length === 0) throw new Error("There is no command.");
  // The command runs in another folder.
  const command = positionals.map((word) => (/\/|\.\w+$/.test(word) && existsSync(word) ? resolve(word) : word));
  return { ...values, command };
}

function table(results, total) {
  const row = (cells) => `| ${cells.join(" | ")} |`;
  const figures = ({ turns, calls, failedCalls, input, output, cost, seconds }) => {
    const dollars = Number.isNaN(cost) ? "unknown" : `$${cost.toFixed(4)}`;
    return [turns, calls, failedCalls, input, output, dollars, seconds.toFixed(1)];
  };
  return [
    row(HEADINGS),
    row(["---", "---", "---", ...COUNTS.map(() => "--:")]),
    ...results.map((each) => row([each.task, each.passed ? "yes" : "no", each.exit, ...figures(each)])),
    row([
      "**All**",
      `${total.passed} of ${results.length} (${Math.round(total.passRate * 100)}%)`,
      "",
      ...figures(total),
    ]),
  ].join("\n");
}

async function attemptAll({ only, runs, jobs, timeout, logs, command }) {
  if (logs) mkdirSync(logs, { recursive: true });
  const interrupt = new AbortController();
  const { signal } = interrupt;
  setMaxListeners(0, signal);
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupt.abort(new Error(`Stopped by ${name}.`)));

  const queue = only.flatMap((task) => Array.from({ length: runs }, (_, run) => ({ task, run: run + 1 }))).entries();
  const results = [];
  async function work() {
    for (const [index, { task, run }] of queue) {
      const { result, lines } = await attempt(task, command, { timeoutMs: timeout * 1000, signal });
      signal.throwIfAborted();
      // A wrong flag or a missing key is no score of zero.
      if (lines.length === 0 && result.exit !== "timeout") {
        throw new Error(`The command printed no events (exit ${result.exit}).`);
      }
      if (logs) writeFileSync(join(logs, `${task}-${run}.jsonl`), `${lines.join("\n")}\n`);
      console.error(`${task}: ${result.passed ? "passed" : "failed"}`);
      results[index] = result;
    }
  }
  await Promise.all(Array.from({ length: jobs }, () => work().catch((error) => interrupt.abort(error))));
  signal.throwIfAborted();
  return results;
}

async function main() {
  const { json, ...options } = readOptions();
  const results = await attemptAll(options);
  const sum = (key) => results.reduce((total, each) => total + each[key], 0);
  const total = {
    passRate: sum("passed") / results.length,
    ...Object.fromEntries(["passed", ...COUNTS].map((key) => [key, sum(key)])),
  };
  console.log(json ? JSON.stringify({ total, results }, null, 2) : table(results, total));
}

await main().catch((error) => {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exitCode = 2;
});
