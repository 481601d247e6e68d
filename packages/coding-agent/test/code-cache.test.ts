import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, createProject } from "./support/project.ts";

async function setUp() {
  const project = await createProject(() => "ok");
  delete project.env.XDG_CACHE_HOME;
  const folder = join(project.home, ".cache/pi/code");
  const paths = () =>
    fs
      .readdirSync(folder, { withFileTypes: true })
      .flatMap((entry) => (entry.isFile() ? [join(folder, entry.name)] : []));
  return {
    ...project,
    folder,
    paths,
    /** Changes whenever a file is written. */
    state: () => paths().map((path) => [path, fs.statSync(path).ino, fs.statSync(path).mtimeMs]),
    async expectToWork(env) {
      const { stdout, stderr, code } = await project.run(["-p", "hi"], { env });
      expect([stdout, stderr, code]).toEqual(["ok\n", "", 0]);
    },
  };
}

test("the first run saves its code privately, and later runs write nothing", async () => {
  const { folder, paths, state, expectToWork } = await setUp();
  await expectToWork();
  expect(fs.statSync(folder).mode & 0o777).toBe(0o700);
  expect(paths().join()).toMatch(/session-.*transport-/);
  const saved = state();
  await expectToWork();
  expect(state()).toEqual(saved);
});

test("a run that goes further adds to the files that an earlier one saved", async () => {
  const { run, paths, expectToWork } = await setUp();
  await run(["--version"]);
  const start = paths().find((path) => path.includes("/start-"));
  const before = fs.statSync(start).size;
  await expectToWork();
  expect(fs.statSync(start).size).toBeGreaterThan(before);
});

test.each([
  ["emptied", () => Buffer.alloc(0)],
  ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ["zeroed in the middle", (bytes) => bytes.fill(0, 200, bytes.length - 100)],
  ["zeroed whole", (bytes) => bytes.fill(0)],
])("files that were %s are made again", async (_, damage) => {
  const { paths, state, expectToWork } = await setUp();
  await expectToWork();
  for (const path of paths()) fs.writeFileSync(path, damage(fs.readFileSync(path)));
  const damaged = state();
  await expectToWork();
  const mended = state();
  for (const [at, file] of mended.entries()) expect(file).not.toEqual(damaged[at]);
  await expectToWork();
  expect(state()).toEqual(mended);
});

test("a changed source of the same length is not served the old code", async () => {
  const { root, env } = await setUp();
  const dist = join(root, "dist");
  fs.cpSync(dirname(CLI), dist, { recursive: true, filter: (path) => !/\/(types|vendor)$/.test(path) });
  const help = () => execFileSync(process.execPath, [join(dist, "cli.js"), "--help"], { env, encoding: "utf8" });
  expect(help()).toContain("show this help");
  for (const path of fs.readdirSync(dist).map((name) => join(dist, name))) {
    fs.writeFileSync(path, fs.readFileSync(path, "utf8").replace("show this help", "SHOW THIS HELP"));
  }
  expect(help()).toContain("SHOW THIS HELP");
});

test("runs with other V8 flags do not displace each other's files", async () => {
  const { state, expectToWork } = await setUp();
  const other = { NODE_OPTIONS: "--max-old-space-size=999" };
  await expectToWork();
  await expectToWork(other);
  const saved = state();
  await expectToWork();
  await expectToWork(other);
  expect(state()).toEqual(saved);
});

test("runs that start together on an empty cache leave a whole one", async () => {
  const { paths, state, expectToWork } = await setUp();
  await Promise.all([1, 2, 3, 4].map(() => expectToWork()));
  expect(paths().filter((path) => path.endsWith(".tmp"))).toEqual([]);
  const saved = state();
  await expectToWork();
  expect(state()).toEqual(saved);
});

test("a folder that others could have filled, as in a checkout, is not used", async () => {
  const { folder, paths, expectToWork } = await setUp();
  fs.mkdirSync(folder, { recursive: true });
  fs.chmodSync(folder, 0o755);
  await expectToWork();
  expect(paths()).toEqual([]);
});

test("with no place for the cache, or with it turned off, a run is the same", async () => {
  const { home, write, expectToWork } = await setUp();
  await expectToWork({ NODE_DISABLE_COMPILE_CACHE: "1" });
  expect(fs.existsSync(join(home, ".cache"))).toBe(false);
  write(join(home, ".cache"), "a file");
  await expectToWork();
  expect(fs.readFileSync(join(home, ".cache"), "utf8")).toBe("a file");
});

test("an empty or a missing home gets no cache", async () => {
  const { root, cwd, agentDir, exists, expectToWork } = await setUp();
  for (const HOME of ["", join(root, "missing")]) await expectToWork({ HOME, PI_CODING_AGENT_DIR: agentDir });
  expect([fs.readdirSync(cwd), exists(join(root, "missing"))]).toEqual([[], false]);
});

test.runIf(process.getuid() === 0)("root makes no cache in another user's home", async () => {
  const { home, exists, expectToWork } = await setUp();
  fs.chownSync(home, 12345, 12345);
  await expectToWork();
  expect(exists(join(home, ".cache"))).toBe(false);
});

test("pi runs, with an extension, under a loader hook that supplies its source", async () => {
  const { run, write, cwd } = await setUp();
  const hook = `import { readFileSync } from "node:fs";
    export async function load(url, context, next) {
      const found = await next(url, context);
      return found.format === "commonjs" ? { ...found, source: readFileSync(new URL(url)) } : found;
    }`;
  write("hook.mjs", hook);
  write("e.ts", 'export default () => console.error("loaded");');
  const env = { NODE_OPTIONS: `--no-warnings --loader ${join(cwd, "hook.mjs")}` };
  expect(await run(["-e", "e.ts", "-p", "hi"], { env })).toMatchObject({ stdout: "ok\n", stderr: "loaded\n" });
});

test("XDG_CACHE_HOME moves it, unless it is relative", async () => {
  const { root, folder, exists, expectToWork } = await setUp();
  await expectToWork({ XDG_CACHE_HOME: join(root, "elsewhere") });
  expect([exists(join(root, "elsewhere/pi/code")), exists(folder)]).toEqual([true, false]);
  await expectToWork({ XDG_CACHE_HOME: "here" });
  expect([exists("here"), exists(folder)]).toEqual([false, true]);
});

test("what is over 30 days old goes when new code is saved", async () => {
  const { run, folder, write, exists, expectToWork } = await setUp();
  await run(["--version"]);
  for (const days of [29, 31]) {
    const then = new Date(Date.now() - days * 24 * 3600 * 1000);
    write(join(folder, `${days}`), "");
    fs.utimesSync(join(folder, `${days}`), then, then);
  }
  await expectToWork();
  expect([exists(join(folder, "29")), exists(join(folder, "31"))]).toEqual([true, false]);
});

test("Node's own loader gives the modules that are loaded already, not second copies", async () => {
  const { run, write } = await setUp();
  const extension = `
    const require = process.getBuiltinModule("node:module").createRequire(${JSON.stringify(CLI)});
    import { SessionManager } from "pi-coding-agent";
    export default () => console.error(require("./index.js").SessionManager === SessionManager, typeof SessionManager);`;
  write("same.ts", extension);
  expect((await run(["-e", "same.ts", "-p", "hi"])).stderr).toBe("true function\n");
});

test.each([
  ["a named pipe", (path) => execFileSync("mkfifo", [path])],
  ["a link to an endless device", (path) => fs.symlinkSync("/dev/zero", path)],
  ["a folder", (path) => fs.mkdirSync(path)],
])("%s in the place of a file is replaced", async (_, make) => {
  const { paths, expectToWork } = await setUp();
  await expectToWork();
  const saved = paths();
  for (const path of saved) {
    fs.rmSync(path);
    make(path);
  }
  await expectToWork();
  expect(paths()).toEqual(saved);
});
