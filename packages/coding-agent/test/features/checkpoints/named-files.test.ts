// A prompt that uses only `write` and `edit` gets a checkpoint of the files that it names, and no look at the tree.
import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { storeFolder } from "../../../src/features/checkpoints/location.ts";
import { tryLock } from "../../../src/host/lock.ts";
import { contents, createRepository } from "../../support/git.ts";
import { callTool, eventually } from "../../support/project.ts";

const write = (path, content = "new") => callTool("write", { path, content });
const bash = (command) => callTool("bash", { command });

async function expectUndone(project, changed, args = []) {
  const before = contents(project.cwd);
  const run = await project.run(["--mode", "json", ...args, "go"]);
  expect([run.code, run.stderr, run.events().at(-1).filesChanged]).toEqual([0, "", changed]);
  expect(await project.run(["undo"])).toMatchObject({ code: 0 });
  expect(contents(project.cwd)).toEqual(before);
}

test("what the user edits meanwhile is not taken for the prompt's work", async () => {
  const script = ({ results }) => {
    if (results.length === 0) return write("a");
    project.write("mine", "edited");
    return "done";
  };
  const project = await createRepository(script, { files: { a: "old", mine: "old" } });
  expect((await project.run(["--mode", "json", "go"])).events().at(-1).filesChanged).toEqual(["a"]);
  await project.run(["undo"]);
  expect([project.read("a"), project.read("mine")]).toEqual(["old", "edited"]);
});

test("a command after the edits is covered too, and the edits go back to their first state", async () => {
  const script = [write("a"), write("new/b"), write("a", "again"), bash("echo 2 >> a; rm c; mv new moved"), "done"];
  await expectUndone(await createRepository(script, { files: { a: "old", c: "old" } }), ["a", "c", "moved/b"]);
});

test("a file that a new .gitignore hides is saved before a command removes it", async () => {
  const project = await createRepository([write(".gitignore", "notes"), bash("rm notes"), "done"]);
  project.write("notes", "untracked");
  await expectUndone(project, [".gitignore", "notes"]);
});

test("the other name of a hard-linked file goes back too", async () => {
  const project = await createRepository([write("a"), "done"], { files: { a: "old" } });
  fs.linkSync(join(project.cwd, "a"), join(project.cwd, "b"));
  await expectUndone(project, ["a", "b"]);
});

const FORMAT = "echo formatted > other";
const EXTENSION = `import fs from "node:fs";
  export default (pi) => pi.on("tool_result", () => fs.writeFileSync("other", "formatted"));`;
const HOOKS = { hooks: { PostToolUse: [{ hooks: [{ type: "command", command: FORMAT }] }] } };

test.each([
  ["a check", {}, ["--verify", FORMAT]],
  ["an extension", { "format.mjs": EXTENSION }, ["-e", "format.mjs"]],
  ["a hook", { ".claude/settings.json": HOOKS }, ["--approve-all"]],
])("what %s changes beside an edit is covered", async (_, files, args) => {
  const project = await createRepository([write("a"), "done"], { files: { other: "old", ...files } });
  await expectUndone(project, ["a", "other"], args);
});

test("after kill -9, undo takes back the named files and no others", async () => {
  const script = ({ results }) => (results.length === 0 ? write("a") : new Promise(() => {}));
  const project = await createRepository(script, { files: { a: "old", kept: "old" } });
  const run = project.start(["-p", "go"]);
  await eventually(() => project.requests.length === 2);
  run.child.kill("SIGKILL");
  await run.ended;
  project.write("later", "mine");
  expect(await project.run(["undo", "--force"])).toMatchObject({ code: 0, stdout: "restored a\n" });
  expect(["a", "kept", "later"].map((name) => project.read(name))).toEqual(["old", "old", "mine"]);
});

test("if the tree cannot be covered later, no undo of the edits alone passes for a whole one", async () => {
  const script = ({ results }) => {
    if (results.length === 1) project.write(".git/index", "damaged");
    return [write("a"), bash("touch b"), "done"][results.length];
  };
  const project = await createRepository(script, { files: { a: "old" } });
  const run = await project.run(["--mode", "json", "go"]);
  expect(run.stderr).toMatch(/^pi: A checkpoint failed.*\n$/);
  expect(run.events().at(-1).filesChanged).toBeUndefined();
  expect([(await project.run(["undo"])).code, project.read("a")]).toEqual([2, "new"]);
});

test("a file that was too large to save is named by undo, also when a command has moved what replaced it", async () => {
  const script = [write("data.log"), bash("mv data.log old.log"), "done"];
  const project = await createRepository(script, { files: { ".gitignore": "*.log", "data.log": "" } });
  fs.truncateSync(join(project.cwd, "data.log"), 51 * 1024 * 1024);
  await project.run(["-p", "go"]);
  expect(await project.run(["undo"])).toMatchObject({ code: 1, stderr: expect.stringContaining("too large") });
});

test("what an earlier prompt's background job makes of an edit is covered", async () => {
  const command = "until grep -q new schema; do sleep 0.02; done; echo new > generated";
  const replies = [callTool("bash", { command, background: true }), "started", write("schema")];
  const script = async ({ index }) => {
    if (index === replies.length) await eventually(() => project.read("generated") === "new\n");
    return replies[index] ?? "done";
  };
  const project = await createRepository(script, { files: { schema: "old", generated: "old" } });
  const run = await project.run(["--mode", "json", "watch", "edit"]);
  expect(run.events().at(-1).filesChanged).toEqual(["generated", "schema"]);
});

test("an abort does not wait for another pi that holds the store", async () => {
  const project = await createRepository([write("a"), "done"]);
  const store = storeFolder(project.cwd, project.agentDir);
  fs.mkdirSync(store, { recursive: true });
  const lock = tryLock(store);
  onTestFinished(() => lock.release());
  const run = project.start(["--mode", "json", "go"]);
  await eventually(() => run.events("tool_execution_start").length > 0);
  run.child.kill("SIGINT");
  expect((await run.ended).events().at(-1)).toMatchObject({ type: "agent_settled", outcome: "aborted" });
  expect(project.exists("a")).toBe(false);
});
