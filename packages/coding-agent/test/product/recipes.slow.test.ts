import fs from "node:fs";
import { expect, test } from "vitest";
import { hasProgram, hasSandbox } from "../../../ai/test/support/programs.ts";
import { example, ROOT, runScript } from "../support/docs.ts";
import { createRepository } from "../support/git.ts";
import { callTool, createProject } from "../support/project.ts";

const recipe = (heading) => example("ci.md", heading);
const write = (path, content = "") => callTool("write", { path, content });
const PACKAGE = { "package.json": { scripts: { test: "sh test/run" } }, "test/run": "test -e fixed" };

test.runIf(hasSandbox())("the run that opens the README prints what the README shows", async () => {
  const [, shown] = /^```console\n(.*?)^```$/ms.exec(fs.readFileSync(`${ROOT}/README.md`, "utf8"));
  const script = [write("sum.js", "a * b"), "Fixed.", write("sum.js", "a + b"), "sum() now adds its arguments."];
  const files = { ...PACKAGE, "test/run": "grep -q + sum.js", "sum.js": "a - b" };
  const project = await createRepository(script, { files });
  const commands = shown.match(/(?<=^\$ ).*/gm);
  const run = await runScript(project, ["exec 2>&1 </dev/null", ...commands].join("\n"));
  expect(run.stdout).toBe(shown.replace(/^\$ .*\n/gm, ""));
});

test("the commit hook drafts a message, and lets the commit go on when pi fails", async () => {
  const project = await createRepository(["Add a greeting", { status: 401 }]);
  project.write(".git/hooks/prepare-commit-msg", recipe("Draft a commit message"));
  fs.chmodSync(`${project.cwd}/.git/hooks/prepare-commit-msg`, 0o755);
  const commits = `set -e; echo hello > a; git add a; GIT_EDITOR=true git commit
    echo again > a; GIT_EDITOR='echo By hand >' git commit -a; git commit --allow-empty -m Given`;
  expect((await runScript(project, commits)).code).toBe(0);
  expect(project.git("log", "--format=%s")).toBe("Given\nBy hand\nAdd a greeting\nStart\n");
  expect(project.requests.map(({ prompts }) => /^\+\w+/m.exec(prompts[0])[0])).toEqual(["+hello", "+again"]);
});

test.runIf(hasProgram("jq")).each([
  ["low", 0],
  ["high", 1],
  ["unheard of", 4],
])("the review with a %s finding exits %i", async (severity, code) => {
  const project = await createRepository([JSON.stringify({ findings: [{ file: "a", severity, problem: "a typo" }] })]);
  const branch = "git checkout -qb topic; echo helo > a; git add a; git commit -qm Greet\n";
  const run = await runScript(project, branch + recipe("Review a diff as JSON"));
  expect([run.code, run.stdout]).toEqual([code, code === 4 ? "" : `${severity} a: a typo\n`]);
  expect(project.requests[0].prompts[0]).toContain("+helo");
});

test.runIf(hasSandbox())("fix until green leaves a patch, but not for a model that rewrites the test", async () => {
  const honest = await createRepository(["done", write("fixed", "yes\n"), "done"], { files: PACKAGE });
  expect(await runScript(honest, recipe("Fix until green"))).toMatchObject({ code: 0 });
  expect(honest.read("fix.patch").match(/^\+.*/gm)).toEqual(["+++ b/fixed", "+yes"]);
  const rewrite = callTool("bash", { command: "echo true > test/run && git commit -qam Pass" });
  const cheat = await createRepository([rewrite, "done"], { files: PACKAGE });
  expect([(await runScript(cheat, recipe("Fix until green"))).code, cheat.exists("fix.patch")]).toEqual([4, false]);
});

test.runIf(hasProgram("jq"))("of many files, only the changes that pass are merged", async () => {
  const worker = ({ prompts, results }) => {
    const [path] = /src\S+js/.exec(prompts[0]);
    if (results[0] || path === "src/same.js") return "done";
    return write(path, path === "src/bad.js" ? "broken" : "documented");
  };
  const sources = { "src/a.js": "", "src/b.js": "", "src/bad.js": "", "src/same.js": "" };
  const project = await createRepository(worker, {
    files: { ...PACKAGE, ...sources, "test/run": "! grep -r broken src" },
  });
  const run = await runScript(project, recipe("Change many files, and merge what passes"));
  expect([run.code, Object.keys(sources).map((name) => project.read(name))]).toEqual([
    1,
    ["documented", "documented", "", ""],
  ]);
});

test("the model finds an error in the middle of a big log", async () => {
  const noise = "compiling a module\n".repeat(200_000);
  const search = ({ prompts, results }) =>
    results[0] ?? callTool("grep", { pattern: "^error", path: /\/\S*\.log/.exec(prompts[0])[0] });
  const project = await createProject(search, { files: { "build.log": `${noise}error: no such crate\n${noise}` } });
  const run = await runScript(project, recipe("Ask about a big log"));
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining("no such crate") });
});

test("a recorded run passes as a regression test", async () => {
  const files = { "report.sh": 'echo "total 3, took $RANDOM ms"' };
  const project = await createProject([callTool("bash", { command: "bash report.sh" }), "They do."], { files });
  const run = await runScript(project, recipe("Keep a run as a regression test"));
  expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining("1 the same") });
});

// The moreutils package has another program of this name.
const hasParallel = hasProgram("GNU parallel", "parallel --version | grep GNU");

test.runIf(hasParallel)("GNU parallel runs each job in one shard, and a second run only what is left", async () => {
  const names = ["a.js", "b.js", "$(touch injected) 'c'.js", "hard.js"];
  let givesUp = true;
  const worker = ({ prompts, results }) => {
    if (givesUp && prompts[0].includes("hard.js")) return { status: 400 };
    return results[0] ? "done" : write("fixed", prompts[0]);
  };
  const files = { ...PACKAGE, ...Object.fromEntries(names.map((name) => [name, ""])) };
  const project = await createRepository(worker, { files });
  const script = example("ci.md", "A batch under GNU parallel");
  const first = await runScript(project, script);
  expect([first.code, project.requests.length, project.git("status", "--porcelain")], first.stderr).toEqual([1, 7, ""]);
  expect(first.stdout).toMatch(/Done +3\nFailed +1/);
  expect(project.git("show", "pi/a.js:fixed")).toBe("Convert a.js to TypeScript.");

  givesUp = false;
  expect([(await runScript(project, script)).code, project.requests.length]).toEqual([0, 9]);
});
