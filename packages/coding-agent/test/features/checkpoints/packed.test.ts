// In a repository with many packed files, a checkpoint relies on git's packs and index in place of copying each file.
import fs from "node:fs";
import { expect, test } from "vitest";
import { expectRoundTrip, repository } from "../../support/checkpoints.ts";
import { contents } from "../../support/git.ts";
import { callTool, eventually } from "../../support/project.ts";

const MANY = "mkdir many; for n in $(seq 210); do echo $n > many/$n; done";
// git trusts the stamp of a file only if the index was written later.
const PACK = "git add -A; git commit -qm More; git gc -q; sleep 0.02; git update-index --force-write-index";

async function packed(setUp = "true") {
  const project = await repository();
  project.sh(`${MANY}; ${setUp}; ${PACK}`);
  return project;
}

function storeOf(project) {
  const stores = `${project.agentDir}/checkpoints`;
  return `${stores}/${fs.readdirSync(stores).find((name) => fs.existsSync(`${stores}/${name}/objects`))}`;
}

const looseBlobs = (project) =>
  fs.readdirSync(`${storeOf(project)}/objects`, { recursive: true }).filter((name) => /^\w\w\/\w{38}$/.test(name));

test.each([
  ["the usual index", "true"],
  ["an index of version 4", "git config index.version 4; rm .git/index"],
])("with %s it saves only the files that change", async (_name, setUp) => {
  const project = await packed(setUp);
  expect(await expectRoundTrip(project, "echo new > many/7; rm many/8")).toEqual(["many/7", "many/8"]);
  expect(looseBlobs(project)).toHaveLength(3);
});

test("a repository inside the project lends its packs too", async () => {
  const project = await repository();
  project.sh(`git init -q inner; cd inner; ${MANY}; ${PACK}`);
  expect(await project.change("echo new > inner/many/7")).toEqual(["inner/many/7"]);
  expect(looseBlobs(project)).toHaveLength(2);
  expect([(await project.undo()).code, project.read("inner/many/7")]).toEqual([0, "7\n"]);
});

test.each([
  ["core.autocrlf", "git config core.autocrlf true; printf 'a\\r\\nb\\r\\n' > file"],
  ["an eol attribute", "echo 'file text eol=crlf' > .gitattributes; printf 'a\\r\\nb\\n' > file"],
  [
    "a filter that keeps the size",
    "git config filter.up.clean 'tr a-z A-Z'; echo 'file filter=up' > .gitattributes; echo quiet > file",
  ],
  ["ident", "echo 'file ident' > .gitattributes; echo '$Id: 123 $' > file"],
  ["a split index", "git config core.splitIndex true; echo text > file"],
  ["SHA-256 ids", "rm -rf .git; git init -q --object-format=sha256; echo text > file"],
])("undo is exact with %s", async (_name, setUp) => {
  const project = await packed(setUp);
  expect(await expectRoundTrip(project, "echo new > file; rm many/1")).toEqual(["file", "many/1"]);
});

test("undo is exact for a filtered file, also if the prompt first takes the filter's attribute away", async () => {
  const script = [
    callTool("write", { path: ".gitattributes", content: "" }),
    callTool("bash", { command: "rm file" }),
    "done",
  ];
  const project = await repository({ ".gitattributes": "file filter=up", file: "quiet" }, { script });
  project.sh(`${MANY}; git config filter.up.clean 'tr a-z A-Z'; git add --renormalize .; ${PACK}`);
  expect(await expectRoundTrip(project, "go")).toEqual([".gitattributes", "file"]);
});

test("undo is exact for a file that was checked out from a replaced blob", async () => {
  const project = await packed();
  project.sh("git replace $(git rev-parse HEAD:many/7 HEAD:many/9); rm many/7; git checkout -q many/7");
  project.sh("sleep 0.02; touch .git/index");
  await expectRoundTrip(project, "rm many/7");
});

test("a partial clone that lacks its .gitignore is covered, and nothing is fetched", async () => {
  const project = await packed("echo '*.log' > .gitignore; echo 7 > many/.gitignore; git add -f many/7");
  project.sh("git config uploadpack.allowFilter true; mv .git ../origin; rm -r many .gitignore");
  project.sh('git clone -q --filter=blob:none --no-checkout "file://$PWD/../origin" .');
  project.sh("git sparse-checkout set --no-cone /many/; git checkout -q main");
  const before = contents(`${project.cwd}/.git`);
  expect(await expectRoundTrip(project, "rm many/7 many/8; touch new")).toEqual(["many/7", "many/8", "new"]);
  expect(contents(`${project.cwd}/.git`)).toEqual(before);
});

test("undo is exact for changes that git has staged, has not seen, or is told to overlook", async () => {
  const project = await packed();
  project.sh("echo a > many/1; git add many/1; echo b > many/2");
  project.sh("git update-index --assume-unchanged many/3; echo c > many/3");
  project.sh("cp -p many/4 ../old; echo d > many/4; touch -r ../old many/4");
  await expectRoundTrip(project, "rm many/[1-4]");
});

test.each([
  ["deletes .git", "rm -rf .git", "git init -q"],
  [
    "rewrites the history and collects the garbage",
    "git checkout -q --orphan new; git add -A; git commit -qm New; git branch -qD main; " +
      "git reflog expire --expire=now --all; git gc -q --prune=now",
    "true",
  ],
])("undo brings the files back after a prompt that %s", async (_name, command, repair) => {
  const project = await packed();
  const before = contents(`${project.cwd}/many`);
  await project.change(`echo new > many/7; rm many/8; ${command}`);
  project.sh(repair);
  await project.undo("--force");
  expect(contents(`${project.cwd}/many`)).toEqual(before);
});

test("the prompts after a git gc are covered, and the old pack is dropped", async () => {
  const project = await packed();
  await project.change("echo new > many/1");
  const packs = (folder) => fs.readdirSync(folder).filter((name) => name.endsWith(".pack"));
  project.sh(PACK);
  await expectRoundTrip(project, "rm many/2");
  await expectRoundTrip(project, "rm many/3");
  expect(packs(`${storeOf(project)}/objects/pack`)).toEqual(packs(`${project.cwd}/.git/objects/pack`));
});

test("a killed prompt is taken back from the packs, even after a git gc", async () => {
  const project = await packed();
  const before = contents(project.cwd);
  const run = project.start(["-p", "rm many/7; touch started; while [ -e started ]; do sleep 0.1; done"]);
  await eventually(() => project.exists("started"));
  run.child.kill("SIGKILL");
  await run.ended;
  project.sh("echo x | git hash-object -w --stdin | xargs git tag x; git gc -q --prune=now");
  expect((await project.undo("--force")).code).toBe(0);
  expect(contents(project.cwd)).toEqual(before);
});

test("a store that is deleted during one prompt is whole again for the next", async () => {
  const project = await packed();
  await project.change(`touch new; rm -rf '${project.agentDir}/checkpoints'`);
  await expectRoundTrip(project, "rm many/7");
});

test("lost packs are reported, and cost one checkpoint", async () => {
  const project = await packed();
  await project.change("touch new");
  fs.rmSync(`${storeOf(project)}/objects/pack`, { recursive: true });
  expect((await project.run(["-p", "rm many/7"])).stderr).toContain("missing or damaged");
  await expectRoundTrip(project, "rm many/8");
});
