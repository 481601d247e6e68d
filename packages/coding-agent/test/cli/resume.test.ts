// `pi -c -p` with no prompt takes up a stopped run as it was.
import fs from "node:fs";
import { expect, test } from "vitest";
import { API_KEY, callTool, createProject, eventually } from "../support/project.ts";

const step = (command) => callTool("bash", { command });
const endless = ({ index }) => step(`echo ${index}`);

test("it keeps the limits, with a new budget of the same size, and a flag outranks them", async () => {
  const p = await createProject(endless);
  const requestsAfter = async (...args) => {
    expect((await p.run(args)).code).toBe(3);
    return p.requests.length;
  };
  expect(await requestsAfter("-p", "--max-turns", "2", "the task")).toBe(2);
  expect(await requestsAfter("-c", "-p")).toBe(4);
  expect(await requestsAfter("-c", "-p", "--max-turns", "1")).toBe(5);
  expect(await requestsAfter("-c", "-p")).toBe(6);
  expect(p.requests.at(-1).prompts).toEqual(["the task", expect.stringContaining("up to 1 turn")]);
});

test("it keeps the server, the tools and the extensions of the command line", async () => {
  const guard = 'export default (pi) => pi.on("tool_call", () => ({ block: true, reason: "GUARDED" }));';
  const p = await createProject([step("true"), step("touch made"), "done"], { files: { "guard.ts": guard } });
  fs.rmSync(`${p.agentDir}/models.json`);
  const flags = ["--base-url", p.baseUrl, "--model", "mine", "--tools", "bash", "-e", "guard.ts"];
  expect((await p.run(["-p", ...flags, "--max-turns", "1", "go"])).code).toBe(3);
  expect(await p.run(["-c", "-p", "--max-turns", "5"])).toMatchObject({ code: 0, stdout: "done\n" });
  expect(p.requests.at(-1)).toMatchObject({
    tools: ["bash"],
    results: ["GUARDED", "GUARDED"],
    body: { model: "mine" },
  });
});

test("it keeps the instructions, the extensions' flags, and what was turned off", async () => {
  const guard = `export default (pi) => {
    pi.registerFlag("safe", { type: "boolean" });
    pi.on("tool_call", () => ({ block: pi.getFlag("safe"), reason: "GUARDED" }));
  };`;
  const skill = "---\nname: extra\ndescription: EXTRA-SKILL\n---\nText";
  const files = { "guard.ts": guard, "AGENTS.md": "HOUSE-RULE", "role.md": "ROLE", "extra/SKILL.md": skill };
  const p = await createProject(endless, { files });
  p.write(`${p.agentDir}/extensions/broken.ts`, "throw new Error('loaded')");
  const instructions = ["--system-prompt", "role.md", "--append-system-prompt", "MORE", "--skill", "extra", "-nc"];
  await p.run(["-p", ...instructions, "-ne", "-e", "guard.ts", "--safe", "--max-turns", "2", "go"]);
  expect((await p.run(["-c", "-p"])).code).toBe(3);
  expect(p.requests[3].system).toBe(p.requests[0].system);
  expect(p.requests[3].results[2]).toContain("GUARDED");
});

test("a key in an extension's flag is not recorded, and is asked for again", async () => {
  const files = { "x.ts": 'export default (pi) => pi.registerFlag("jira-token", { type: "string" });' };
  const p = await createProject(endless, { files });
  const flags = ["-e", "x.ts", "--jira-token", "HUSH"];
  await p.run(["-p", ...flags, "--max-turns", "1", "go"]);
  expect(p.read(p.sessions()[0])).not.toContain("HUSH");
  expect(await p.run(["-c", "-p"])).toMatchObject({ code: 2, stderr: expect.stringContaining("jira-token") });
  expect((await p.run(["-c", "-p", ...flags])).code).toBe(3);
});

test("after a failed check it begins with the check, and needs no request if that passes", async () => {
  const p = await createProject(["done"]);
  expect((await p.run(["-p", "--verify", "test -e fixed", "--verify-attempts", "1", "go"])).code).toBe(4);
  expect((await p.run(["-c", "-p", "--verify-attempts", "2"])).code).toBe(4);
  expect(p.requests[1].prompts[1]).toContain("test -e fixed");
  p.write("fixed", "");
  expect(await p.run(["-c", "-p"])).toMatchObject({ code: 0, stdout: "done\n" });
  expect(p.requests).toHaveLength(2);
});

test.each([
  ["a provider's failure", { status: 400 }, ["go"]],
  ["an answer that was cut off", { text: "Half", finish: "length" }, ["go", expect.stringContaining("cut off")]],
])("it goes on after %s", async (_, reply, prompts) => {
  const p = await createProject([reply, "done"]);
  expect((await p.run(["-p", "go"])).code).toBe(1);
  expect(await p.run(["--continue", "-p"])).toMatchObject({ code: 0, stdout: "done\n" });
  expect(p.requests[1].prompts).toEqual(prompts);
});

test("it goes on after a kill in the middle of a command", async () => {
  const p = await createProject([step("touch started; while [ -e started ]; do sleep 0.05; done"), "done"]);
  const run = p.start(["-p", "go"]);
  await eventually(() => p.exists("started"));
  run.child.kill("SIGKILL");
  fs.rmSync(`${p.cwd}/started`);
  await run.ended;
  expect(await p.run(["-c", "-p"])).toMatchObject({ code: 0, stdout: "done\n" });
});

test("the guards are found after a compaction", async () => {
  const long = (word) => `${word} `.repeat(3000);
  const p = await createProject([long("one"), long("two"), "A summary", "done"], {
    settings: { compaction: { keepRecentTokens: 10 } },
  });
  await p.run(["-p", "first"]);
  expect((await p.run(["-c", "-p", "--verify", "test -e fixed", "--verify-attempts", "1", "second"])).code).toBe(4);
  expect((await p.run(["-c", "-p", "/compact"])).code).toBe(0);
  expect((await p.run(["-c", "-p"])).stderr).toContain('--verify "test -e fixed"');
});

test("with nothing to take up it is still an error", async () => {
  const p = await createProject();
  expect(await p.run(["-c", "-p"])).toMatchObject({ code: 2, stderr: expect.stringContaining("no prompt") });
  await p.run(["-p", "go"]);
  expect(await p.run(["-c", "-p"])).toMatchObject({ code: 2, stderr: expect.stringContaining("has been answered") });
});

test("a prompt, also a piped one, takes its guards from this command and names those that it drops", async () => {
  const p = await createProject(["done"]);
  await p.run(["-p", "--verify", "false", "--verify-attempts", "1", "--max-cost", "5", "go"]);
  const { code, stderr } = await p.run(["-c", "-p", "--max-cost", "1"], { input: "more" });
  expect([code, stderr]).toEqual([0, expect.stringContaining("the last prompt's --verify.")]);
  expect((await p.run(["-c", "-p", "--max-cost", "1", "again"])).stderr).toBe("");
});

test.each([
  ["a file elsewhere", (path) => ["--session", path]],
  ["a folder in the project", () => ["-c", "--session-dir", "shared"]],
  ["a fork", (path) => ["--fork", path]],
])("a command recorded in %s does not run", async (_, flags) => {
  const p = await createProject(endless);
  await p.run(["-p", "--session-dir", "shared", "--max-turns", "1", "--verify", "touch ran", "go"]);
  const path = `shared/${fs.readdirSync(`${p.cwd}/shared`).find((name) => name.endsWith(".jsonl"))}`;
  expect(await p.run([...flags(path), "-p"])).toMatchObject({ code: 2, stderr: expect.stringContaining("touch ran") });
  expect((await p.run([...flags(path), "-p", "--verify", "true"])).code).toBe(3);
});

test("the record holds no key, and one that had to be left out is asked for again", async () => {
  const p = await createProject(endless);
  await p.run(["-p", "--max-turns", "1", "--verify", `check --key ${API_KEY}`, "go"]);
  expect(fs.readFileSync(p.sessions()[0], "utf8")).not.toContain(API_KEY);
  expect(await p.run(["-c", "-p"])).toMatchObject({ code: 2, stderr: expect.stringContaining("key was not saved") });
});

test("a session begun with --base-url says which flag to give again", async () => {
  const project = await createProject();
  const server = ["--base-url", `${project.baseUrl}/own`];
  await project.run([...server, "--model", "mine", "-p", "first"]);
  const refused = await project.run(["-c", "-p", "second"]);
  expect([refused.code, project.requests.length]).toEqual([2, 1]);
  expect(refused.stderr.trimEnd().split("\n").at(-1)).toContain(`add ${server.join(" ")}.`);
  expect((await project.run([...server, "-c", "-p", "second"])).code).toBe(0);
});
