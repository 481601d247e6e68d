import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { checkOut, passes, promptOf } from "./tasks.mjs";

/** How long a pi that was asked to stop has to end its tools. */
const GRACE_MS = 10_000;

/** Gives one task to a pi command in a fresh checkout, and then runs the task's check. */
export async function attempt(task, [program, ...args], { timeoutMs, signal }) {
  const cwd = checkOut(task);
  const began = performance.now();
  const words = [...args, "--mode", "json", "--no-session", "-p", promptOf(task)];
  const child = spawn(program, words, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  const lines = [];
  createInterface(child.stdout).on("line", (line) => lines.push(line));

  const stop = () => {
    child.kill("SIGTERM");
    setTimeout(() => {
      child.kill("SIGKILL");
      // A process that it left behind may hold the pipe open.
      child.stdout.destroy();
    }, GRACE_MS).unref();
  };
  let timedOut = false;
  const deadline = setTimeout(() => {
    timedOut = true;
    stop();
  }, timeoutMs);
  signal.addEventListener("abort", stop);
  try {
    const [code, killedBy] = await once(child, "close");
    const seconds = (performance.now() - began) / 1000;
    const exit = timedOut ? "timeout" : (code ?? killedBy);
    return { result: { task, passed: !timedOut && passes(task, cwd), exit, ...tally(lines), seconds }, lines };
  } finally {
    clearTimeout(deadline);
    signal.removeEventListener("abort", stop);
    rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
  }
}

function eventOf(line) {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    // The time limit may cut the last line short.
    return {};
  }
}

/** Counts only from the events that every pi has. */
function tally(lines) {
  const events = lines.map(eventOf);
  const ofType = (wanted) => events.filter(({ type }) => type === wanted);
  const replies = ofType("message_end").filter(({ message }) => message.role === "assistant");
  const summaries = ofType("compaction_end").flatMap(({ result }) => result?.usage ?? []);
  const usages = [...replies.map(({ message }) => message.usage), ...summaries];
  const sum = (pick) => usages.reduce((total, usage) => total + pick(usage), 0);
  const calls = ofType("tool_execution_end");
  return {
    turns: replies.length,
    calls: calls.length,
    failedCalls: calls.filter(({ isError }) => isError).length,
    input: sum(({ input, cacheRead, cacheWrite }) => input + cacheRead + cacheWrite),
    output: sum(({ output }) => output),
    // NaN spreads to the total, and is null in JSON.
    cost: sum(({ cost }) => (cost.unknown ? Number.NaN : cost.total)),
  };
}
