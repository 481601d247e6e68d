import { execFile, spawnSync } from "node:child_process";
import fs from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { hasProgram } from "../../../ai/test/support/programs.ts";
import { example, installPi, ROOT, runScript } from "../support/docs.ts";
import { createRepository } from "../support/git.ts";
import { callTool } from "../support/project.ts";

const ACTION_PATH = join(ROOT, ".github/actions/pi");
const ACTION = parse(fs.readFileSync(join(ACTION_PATH, "action.yml"), "utf8"));
const WORKFLOWS = [
  example("ci.md", "The GitHub Action"),
  example("ci.md", "A job matrix"),
  example("ci.md", "A batch under a matrix"),
  example("start.md", "Let CI fix it"),
];
const PACKAGE = { scripts: { test: "test -e fixed" } };
const fixer = ({ results }) => (results.length > 0 ? "Fixed." : callTool("write", { path: "fixed", content: "yes" }));

const mapValues = (object = {}, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v)]));

/** Expands `${{ a.b }}` and `${{ toJSON(a) }}`. */
const expand = (text, context) =>
  String(text ?? "").replace(/\$\{\{ (toJSON\()?([\w.-]+)\)? \}\}/g, (_, asJson, path) => {
    const value = path.split(".").reduce((parent, key) => parent?.[key], context) ?? "";
    return asJson ? JSON.stringify(value) : value;
  });

/** A stand-in for the runner: it runs `run` steps and this action, and passes over other actions. */
async function runSteps(project, steps, given = {}) {
  const context = { ...given, runner: { temp: project.root }, steps: {} };
  const files = { GITHUB_OUTPUT: join(project.root, "output"), GITHUB_STEP_SUMMARY: join(project.root, "summary") };
  const GITHUB_SHA = project.git("rev-parse", "HEAD").trim();
  let result = { code: 0 };
  for (const step of steps) {
    const fill = (value) => expand(value, context);
    if (step.uses?.includes("/actions/pi@")) result = await runAction(project, mapValues(step.with, fill));
    else if (step.run) {
      project.write(files.GITHUB_OUTPUT, "");
      const runner = { ...files, GITHUB_SHA, GITHUB_ACTION_PATH: ACTION_PATH, RUNNER_TEMP: project.root };
      const env = { ...project.env, ...runner, ...mapValues(step.env, fill) };
      const cwd = resolve(project.cwd, fill(step["working-directory"]));
      result = await new Promise((done) =>
        execFile("bash", ["-ec", fill(step.run)], { cwd, env }, (error, log) => done({ code: error?.code ?? 0, log })),
      );
      const written = project.read(files.GITHUB_OUTPUT).matchAll(/^([\w-]+)<<(\S+)\n(.*?)\n\2\n/gms);
      result.outputs = Object.fromEntries([...written].map(([, name, , value]) => [name, value]));
    }
    context.steps[step.id] = result;
    if (result.code !== 0) break;
  }
  return { ...result, context };
}

async function runAction(project, given) {
  expect(Object.keys(ACTION.inputs)).toEqual(expect.arrayContaining(Object.keys(given)));
  const inputs = { ...mapValues(ACTION.inputs, (input) => input.default ?? ""), program: installPi(project), ...given };
  const result = await runSteps(project, ACTION.runs.steps, { inputs });
  return { ...result, outputs: mapValues(ACTION.outputs, ({ value }) => expand(value, result.context)) };
}

test("the prompt and the answer pass as data", async () => {
  const prompt = '--help @file "$(touch injected)" `touch injected`\nsecond line';
  const answer = "one\nEOF\noutcome=forged\n::error::forged";
  const project = await createRepository([answer]);
  const { code, outputs } = await runAction(project, { prompt });
  expect([code, project.requests[0].prompts, project.exists("injected")]).toEqual([0, [prompt], false]);
  expect(outputs).toMatchObject({ outcome: "done", answer, cost: "0.1", "files-changed": "[]" });
  expect(ACTION.runs.steps.map((step) => step.run).join()).not.toContain("${{");
});

test("a schema gives the checked value, and each line of verify is a command", async () => {
  const script = [callTool("write", { path: "a", content: "" }), "```json\n[1, 2]\n```"];
  const project = await createRepository(script, { files: { "s.json": { type: "array" } } });
  const inputs = {
    prompt: "go",
    "output-schema": "s.json",
    verify: "touch b\r\n\r\ntouch c\n",
    args: "--tools\nwrite",
  };
  const { outputs } = await runAction(project, inputs);
  expect(outputs).toMatchObject({ answer: "[1,2]", "files-changed": '["a","b","c"]' });
  expect(project.requests[0].tools).toEqual(["write"]);
});

test.each([
  [{ verify: "echo ::error::forged; false" }, 4, { outcome: "check_failed", reason: "verify", cost: "0.3" }],
  [{ verify: "false", "max-turns": "1" }, 3, { outcome: "limit", reason: "max-turns" }],
  [{ "max-cost": "plenty" }, 2, { outcome: "not_started", cost: "0" }],
  [{ program: "./missing" }, 2, { outcome: "not_started" }],
  [{ shard: "1/2" }, 2, { outcome: "not_started" }],
  [{ prompt: "" }, 2, { outcome: "not_started" }],
  [{ batch: "missing", prompt: "" }, 2, { outcome: "not_started", done: "0" }],
  [{ prompt: "/diff", verify: "false" }, 4, { outcome: "check_failed" }],
])("%j fails the step and still sets the outputs", async (inputs, code, outputs) => {
  const result = await runAction(await createRepository(["done"]), { prompt: "go", ...inputs });
  expect(result).toMatchObject({ code, outputs });
  expect(result.log.replace(/^::stop-commands::(\S+)\n.*^::\1::\n/ms, "")).toMatch(/^::error::pi ended as .*\n$/);
});

test("the documented workflow fixes the test and writes a summary", async () => {
  const project = await createRepository(fixer, { files: { "package.json": PACKAGE } });
  expect((await runSteps(project, parse(WORKFLOWS[0]).jobs.fix.steps)).code).toBe(0);
  expect(project.read("../summary")).toMatch(/^Fixed\.\n\n.* 0\.2\n$/);
});

test("the guide's workflow leaves a patch that applies, but not for a model that rewrites the test", async () => {
  const { steps } = parse(WORKFLOWS[3]).jobs.fix;
  const runWith = async (path, content) => {
    const project = await createRepository([callTool("write", { path, content }), "Fixed."]);
    const demo = example("start.md", "Make a project with a bug").replace(/^mkdir .*/, "");
    expect((await runScript(project, demo)).code).toBe(0);
    return { project, ...(await runSteps(project, steps)) };
  };

  const honest = await runWith("sum.js", "export const sum = (a, b) => a + b;\n");
  expect(honest.code).toBe(0);
  const apply = `git reset -q --hard && mv ../fix.patch . && ${example("start.md", "Apply the fix")}`;
  expect((await runScript(honest.project, apply)).code).toBe(0);

  const cheat = await runWith("test.js", "");
  expect([cheat.code, cheat.project.exists("../fix.patch")]).toEqual([4, false]);
});

test("each job of the documented matrix leaves a patch for its package", async () => {
  const { strategy, steps } = parse(WORKFLOWS[1]).jobs.migrate;
  for (const name of strategy.matrix.package) {
    const project = await createRepository(fixer, { files: { [`packages/${name}/package.json`]: PACKAGE } });
    expect((await runSteps(project, steps, { matrix: { package: name } })).code).toBe(0);
    expect(project.read("../change.patch")).toContain(`+++ b/packages/${name}/fixed`);
  }
});

test("a batch has one budget, and its outputs count the jobs", async () => {
  const jobs = ["a", "b", "c"].map((prompt) => JSON.stringify({ prompt })).join("\n");
  const project = await createRepository(["done"], { files: { "-jobs": jobs } });
  const inputs = { batch: "-jobs", jobs: "1", "max-cost": "0.2", out: "../results" };
  const first = await runAction(project, inputs);
  expect(first).toMatchObject({ code: 3, outputs: { outcome: "limit", done: "2", failed: "0", cost: "0.2" } });
  expect(project.read(first.outputs["events-file"])).toBe(project.read("../results"));
  expect(await runAction(project, inputs)).toMatchObject({ code: 0, outputs: { outcome: "done", done: "1" } });
});

test("the shards of the documented matrix leave one branch for each file between them", async () => {
  const { strategy, steps } = parse(WORKFLOWS[2]).jobs.convert;
  const branches = [];
  for (const shard of strategy.matrix.shard) {
    const project = await createRepository(fixer, { files: { "package.json": PACKAGE, "a.js": "", "b.js": "" } });
    const context = { matrix: { shard }, strategy: { "job-total": strategy.matrix.shard.length } };
    expect((await runSteps(project, steps, context)).code).toBe(0);
    if (!project.exists("../shard/branches.bundle")) continue;
    branches.push(...project.git("bundle", "list-heads", "../shard/branches.bundle").match(/pi\/\S+/g));
  }
  expect(branches.sort()).toEqual(["pi/a.js", "pi/b.js"]);
});

test.runIf(hasProgram("actionlint"))("actionlint accepts the action and the workflows", async () => {
  const project = await createRepository();
  fs.cpSync(ACTION_PATH, join(project.cwd, ".github/actions/pi"), { recursive: true });
  fs.cpSync(join(ROOT, ".github/workflows"), join(project.cwd, ".github/workflows"), { recursive: true });
  for (const [index, workflow] of WORKFLOWS.entries()) {
    project.write(`.github/workflows/${index}.yml`, workflow.replace(/OWNER\/pi(.*)@main/, ".$1"));
  }
  expect(spawnSync("actionlint", { cwd: project.cwd, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});
