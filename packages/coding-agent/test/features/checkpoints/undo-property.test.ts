import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Recorder } from "../../../src/features/checkpoints/recorder.ts";
import { undo } from "../../../src/features/checkpoints/undo.ts";
import { WorkTree } from "../../../src/features/checkpoints/work-tree.ts";
import { contents, createRepository } from "../../support/git.ts";

const newRecorder = (cwd, agentDir) =>
  Recorder.create(WorkTree.find(cwd), { cwd, agentDir, ownPaths: [], label: "", sessionId: "" });

async function record(cwd, agentDir) {
  const recorder = await newRecorder(cwd, agentDir);
  await recorder.coverTree();
  return recorder;
}

const layout = fc.array(
  fc.record({
    path: fc.array(fc.constantFrom("a", "b"), { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/")),
    bytes: fc.uint8Array({ maxLength: 2 }),
    kind: fc.constantFrom(0o644, 0o600, 0o755, "link"),
  }),
  { maxLength: 5 },
);

/** Replaces all files. One that would lie on or under an earlier one is left out. */
function arrange(cwd, files) {
  for (const name of ["a", "b"]) fs.rmSync(join(cwd, name), { recursive: true, force: true });
  const made = [];
  for (const { path, bytes, kind } of files) {
    if (made.some((other) => other.startsWith(path) || path.startsWith(other))) continue;
    made.push(path);
    fs.mkdirSync(dirname(join(cwd, path)), { recursive: true });
    if (kind === "link") fs.symlinkSync(bytes.length > 0 ? "b" : ".", join(cwd, path));
    else fs.writeFileSync(join(cwd, path), bytes, { mode: kind });
  }
}

test("between any two layouts of files, folders and links, undo gives the first and again the second", async () => {
  const { cwd, agentDir, git } = await createRepository();
  const files = () => Object.entries(contents(cwd)).filter(([, state]) => !state.startsWith("40"));
  const property = fc.asyncProperty(layout, layout, fc.boolean(), async (first, second, tracked) => {
    arrange(cwd, first);
    if (tracked) git("add", "--all");
    const before = files();
    const recorder = await record(cwd, agentDir);
    arrange(cwd, second);
    const after = files();
    if ((await recorder.finish()).length === 0) {
      expect(after).toEqual(before);
      return;
    }
    for (const state of [before, after]) {
      expect((await undo({ cwd, agentDir, command: "pi undo" })).problem).toBeUndefined();
      expect(files()).toEqual(state);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 30 });
});

const PATHS = [
  "a",
  "b",
  "x.log",
  "y.log",
  "app/a",
  "app/.env",
  "app/x.log",
  "data/a",
  "data/sub/b",
  "lib/a",
  "lib/x.log",
];
const FOLDERS = ["app", "data", "data/sub", "lib", "lib/.git"];
const NEW_PATHS = ["new", "new.log", "web/new", "data/new"];
const IGNORE_RULES = ["*.log", "/app/.env", "/data/", "new*"];

const source = fc.constantFrom(...PATHS, ...FOLDERS, ...NEW_PATHS);
const destination = fc.constantFrom(...PATHS, ...NEW_PATHS, "app", "data", "web");
const shellChange = fc
  .tuple(fc.nat(13), source, destination, fc.constantFrom(...IGNORE_RULES))
  .map(([kind, from, to, rule]) => {
    const others = [
      `cp -R ${from} ${to}`,
      `cp ${from} ${to} && rm ${from}`,
      `cp -R ${from} ${from}.bak && rm -r ${from}`,
      `cp ${from} ${to} && echo made > ${from}`,
      `rm -rf ${to}`,
      `rm -rf ${to}; mkdir -p ${to}/empty; echo made > ${to}/in.log`,
      `[ -L ${to} ] || echo made > ${to}`,
      `ln -s nowhere ${to}`,
      `echo '${rule}' > .gitignore`,
    ];
    return `mkdir -p ${dirname(to)}; ${others[kind] ?? `mv ${from} ${to}`}`;
  });
const scenario = fc.record({
  paths: fc.subarray(PATHS, { minLength: 6 }),
  rules: fc.subarray(IGNORE_RULES, { minLength: 2 }),
  isTracked: fc.boolean(),
  commands: fc.array(shellChange, { minLength: 3, maxLength: 6 }),
  force: fc.boolean(),
});

/** The content of each regular file, by its path from `cwd`. */
function filesIn(cwd) {
  const files = new Map();
  for (const [path, state] of Object.entries(contents(cwd, true))) {
    const name = path.slice(cwd.length + 1);
    if (state.startsWith("100") && !name.startsWith(".git/")) files.set(name, state.slice(7));
  }
  return files;
}

test("after any shell changes, each file is back, or undo names it and has removed no last copy", async () => {
  const { cwd, agentDir, env, write } = await createRepository();
  const sh = (command) => spawnSync("bash", ["-c", command], { cwd, env });
  const property = fc.asyncProperty(scenario, async ({ paths, rules, isTracked, commands, force }) => {
    sh("rm -rf * .gitignore .git/index");
    // Each file holds its own path, so its bytes can be found wherever they go.
    for (const path of paths) write(path, `was ${path}`);
    write(".gitignore", rules.join("\n"));
    if (isTracked) sh("git add --all");
    sh("git init --quiet --template= lib");

    const recorder = await record(cwd, agentDir);
    sh(commands.join("\n"));
    const changed = await recorder.finish();
    if (changed.length === 0) return;
    const survivors = new Set(filesIn(cwd).values());
    const { problem = "", notes } = await undo({ cwd, agentDir, force, command: "pi undo" });

    const files = filesIn(cwd);
    const named = new Set([problem, ...notes].join(" ").split(/[:,.]?(?:\s+|$)/));
    const isNamed = (path) => path !== "." && (named.has(path) || isNamed(dirname(path)));
    for (const path of paths) {
      if (files.get(path) === `was ${path}`) continue;
      expect(isNamed(path), `${path} is not back, and undo did not say so`).toBe(true);
      if (survivors.has(`was ${path}`)) expect([...files.values()]).toContain(`was ${path}`);
    }
  });
  await fc.assert(property, { seed: 14, numRuns: 60, unbiased: true });
});

test("covering the written files first, and the tree only before a command, undoes what covering it at once does", async () => {
  const { cwd, agentDir, env, write } = await createRepository();
  const sh = (command) => spawnSync("bash", ["-c", command], { cwd, env });
  const written = fc.array(fc.constantFrom(...PATHS, ...NEW_PATHS, ".gitignore"), { minLength: 1, maxLength: 4 });

  async function play({ paths, rules, commands }, writes, commandCount, coversAtOnce) {
    sh("rm -rf * .gitignore");
    for (const path of paths) write(path, `was ${path}`);
    write(".gitignore", rules.join("\n"));
    const recorder = await newRecorder(cwd, agentDir);
    for (const path of writes) {
      await (coversAtOnce ? recorder.coverTree() : recorder.coverFile(join(cwd, path)));
      await recorder.include(join(cwd, path));
      write(path, "a\n");
    }
    if (commandCount > 0) await recorder.coverTree();
    sh(commands.slice(0, commandCount).join("\n"));
    const changed = await recorder.finish();
    if (changed.length > 0) await undo({ cwd, agentDir, command: "pi undo" });
    return { changed, files: filesIn(cwd) };
  }

  const property = fc.asyncProperty(scenario, written, fc.nat(3), async (...inputs) => {
    expect(await play(...inputs, false)).toEqual(await play(...inputs, true));
  });
  await fc.assert(property, { seed: 22, numRuns: 20, unbiased: true });
});
