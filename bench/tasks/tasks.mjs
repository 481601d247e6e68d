// A task is a folder: prompt.md, the repo/ that the agent is given, and the check.mjs and solution/ that it is not.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const CHECK_TIMEOUT_MS = 30_000;

export const partOf = (task, part) => join(import.meta.dirname, task, part);

export const TASKS = readdirSync(import.meta.dirname, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

export const promptOf = (task) => readFileSync(partOf(task, "prompt.md"), "utf8").trim();

/** Makes a git repository of the task in a new temporary folder, which the caller removes. */
export function checkOut(task) {
  const cwd = mkdtempSync(join(tmpdir(), "pi-task-"));
  cpSync(partOf(task, "repo"), cwd, { recursive: true });
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], ["commit", "--no-verify", "-m", "Start"]]) {
    execFileSync("git", [...identity, ...args], { cwd, stdio: "pipe" });
  }
  return cwd;
}

export function passes(task, cwd) {
  const options = { cwd, timeout: CHECK_TIMEOUT_MS, killSignal: "SIGKILL", stdio: "ignore" };
  return spawnSync(process.execPath, [partOf(task, "check.mjs")], options).status === 0;
}
