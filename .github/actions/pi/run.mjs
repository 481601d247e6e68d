// The action's one step. Inputs arrive as JSON and leave as arguments and stdin, so no shell ever reads them.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, createReadStream, openSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const SINGLE = ["model", "max-turns", "max-cost", "timeout", "verify-attempts", "output-schema", "sandbox"];
const REPEATED = ["verify", "allow-host"];

const { PI_ACTION_INPUTS, ...env } = process.env;
const inputs = JSON.parse(PI_ACTION_INPUTS);
const input = (name) => String(inputs[name] ?? "").trim();
const lines = (name) => input(name).match(/\S(.*\S)?/g) ?? [];

/** Resolves with pi's exit code. */
async function runPi(eventsFile) {
  const program = input("program") || fileURLToPath(new URL("../../../pi-test.sh", import.meta.url));
  const args = [
    ...SINGLE.filter(input).map((name) => `--${name}=${input(name)}`),
    ...REPEATED.flatMap((name) => lines(name).map((value) => `--${name}=${value}`)),
    ...lines("args"),
  ];
  const stdio = ["pipe", openSync(eventsFile, "w", 0o600), process.stdout];
  const child = spawn(program, ["--mode=json", ...args], { env, stdio });
  // A pi that refuses its flags ends without reading the prompt.
  child.stdin.on("error", () => {}).end(input("prompt"));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
  try {
    return (await once(child, "close"))[0] ?? 1;
  } catch (error) {
    console.log(`Cannot run ${program}: ${error.message}. Check the program input.`);
    return 2;
  }
}

async function readResult(eventsFile) {
  let last = "";
  for await (const line of createInterface({ input: createReadStream(eventsFile) })) last = line;
  return last.startsWith('{"type":"agent_settled"') ? JSON.parse(last) : undefined;
}

function setOutputs(outputs) {
  for (const [name, value] of Object.entries(outputs)) {
    const end = randomUUID();
    appendFileSync(env.GITHUB_OUTPUT, `${name}<<${end}\n${value ?? ""}\n${end}\n`);
  }
}

const eventsFile = join(env.RUNNER_TEMP, `pi-${randomUUID()}.jsonl`);
// pi's notices quote the model and the tools, whose words must not be taken for commands to the runner.
const resume = randomUUID();
console.log(`::stop-commands::${resume}`);
const code = await runPi(eventsFile);
console.log(`\n::${resume}::`);

const result = await readResult(eventsFile);
const outcome = code === 2 ? "not_started" : (result?.outcome ?? "error");
const { total = 0, unknown } = result?.usage.cost ?? {};
setOutputs({
  outcome,
  reason: result?.reason,
  answer: input("output-schema") ? JSON.stringify(result?.output) : result?.text,
  cost: unknown ? "" : Number(total.toFixed(6)),
  "files-changed": JSON.stringify(result?.filesChanged ?? []),
  "events-file": eventsFile,
});
process.exitCode = code;
if (code !== 0) console.log(`::error::pi ended as ${outcome}${result?.reason ? ` (${result.reason})` : ""}`);
