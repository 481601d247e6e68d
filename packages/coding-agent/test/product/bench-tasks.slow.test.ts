import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { checkOut, factsOf, passes, solve, TASKS } from "../../../../bench/tasks/tasks.mjs";
import { hasProgram } from "../../../ai/test/support/programs.ts";
import { CLI, callTool, createProject } from "../support/project.ts";

const RUNNER = join(import.meta.dirname, "../../../../bench/tasks/run.mjs");

const bench = ({ env }, options, flags = []) =>
  promisify(execFile)(process.execPath, [RUNNER, ...options, "--", process.execPath, CLI, ...flags], { env });

function checkTheCheck(task) {
  const cwd = checkOut(task);
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  expect(passes(task, cwd)).toBe(false);
  solve(task, cwd);
  expect(passes(task, cwd)).toBe(true);
}

const needsPython = (task) => factsOf(task).language === "python";
const CHECKS = "the check of %s fails at first and passes with the solution";
test.each(TASKS.filter((task) => !needsPython(task)))(CHECKS, checkTheCheck);
test.runIf(hasProgram("python3")).each(TASKS.filter(needsPython))(CHECKS, checkTheCheck);

test("--part picks tasks, and --verify gives pi their visible tests", async () => {
  const project = await createProject(["Done.", callTool("bash", { command: "chmod +x deploy.sh" }), "Done now."]);
  const tasks = ["--only", "make-executable", "--only", "move-file"];
  const { stdout } = await bench(project, ["--json", "--verify", "--part", "tuning", ...tasks]);
  const { parts, results } = JSON.parse(stdout);
  expect(results).toMatchObject([{ task: "make-executable", passed: true, turns: 3 }]);
  expect(parts).toEqual({ tuning: expect.objectContaining({ passed: 1, inputPerTurn: 100 }) });
});

test("an attempt is stopped after its last turn, and what it did by then is checked", async () => {
  const write = callTool("write", { path: "VERSION", content: "1.0.0\n" });
  const project = await createProject([write, { text: "Thinking it over", ending: "hang" }]);
  const { stdout } = await bench(project, ["--json", "--max-turns", "1", "--only", "create-file"]);
  expect(JSON.parse(stdout).results).toMatchObject([{ passed: true, exit: "turns", turns: 1 }]);
});

test("the runner scores by the check, not by the agent's word, and adds up what was spent", async () => {
  const project = await createProject([
    callTool("write", { path: "VERSION", content: "1.0.0\n" }),
    "Done.",
    callTool("bash", { command: "ls -A; exit 1" }),
    "Done too.",
  ]);
  const { stdout } = await bench(project, ["--json", "--only", "create-file", "--only", "change-setting"]);
  const { total, results } = JSON.parse(stdout);
  expect(results.map(({ passed }) => passed)).toEqual([true, false]);
  expect(total).toMatchObject({ passRate: 0.5, turns: 4, calls: 2, failedCalls: 1, input: 400, output: 80 });
  expect(total.cost).toBeCloseTo(0.4);
  expect(project.requests[3].results[0]).toContain("config.json");
  expect(project.requests[3].results[0]).not.toMatch(/check|solution/);
});

test("an attempt that passes its time limit is stopped and fails", async () => {
  const project = await createProject([{ text: "Thinking it over", ending: "hang" }]);
  const { stdout } = await bench(project, ["--timeout", "1", "--only", "rename", "--runs", "2", "--jobs", "2"]);
  expect(stdout).toContain("| rename | no | timeout |");
  expect(stdout).toContain("0 of 2 (0%)");
});

test("a command that cannot start is an error, not a score", async () => {
  const failure = await bench(await createProject(), [], ["--no-such-flag"]).catch((error) => error);
  expect(failure).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("printed no events") });
});
