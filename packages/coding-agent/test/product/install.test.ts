// Installs the project as a stranger would, outside the checkout. It needs the npm registry, so it is on only with
// `npm run test:install`.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { callTool, createProject } from "../support/project.ts";

const ROOT = join(import.meta.dirname, "../../../..");
const TIME_TO_INSTALL = 900_000;

/** The environment of a shell, without what `npm run` adds to it. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|NODE_ENV)/.test(name)));
env.PATH = env.PATH.split(":")
  .filter((folder) => !folder.includes("node_modules"))
  .join(":");

const run = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd, env }).catch((error) =>
    Promise.reject(new Error(error.message + error.stdout)),
  );

const EXTENSION = `
  import { type ExtensionAPI } from "@earendil-works/pi-coding-agent";
  import { Type } from "typebox";
  export default (pi: ExtensionAPI) => pi.registerTool({
    name: "twice", description: "Doubles n", parameters: Type.Object({ n: Type.Number() }),
    execute: async (_id: string, { n }: { n: number }) => ({ content: [{ type: "text", text: String(2 * n) }] }),
  });`;

const PROGRAM = `
  import { createAgentSession, defineTool } from "pi-coding-agent";
  import { Agent } from "pi-coding-agent/agent";
  import { streamSimple, Type } from "pi-coding-agent/ai";
  const tool = defineTool({
    name: "t", description: "t", parameters: Type.Object({ n: Type.Number() }),
    // @ts-expect-error n is a number, which shows that the types are not \`any\`.
    execute: async (_id, { n }) => ({ content: [{ type: "text", text: n.trim() }] }),
  });
  const agent = new Agent({ streamFn: streamSimple, initialState: { tools: [] } });
  // @ts-expect-error
  agent.state.thinkingLevel = "none";
  console.log(typeof createAgentSession, tool.name, agent.state.isStreaming);`;

describe.runIf(process.env.PI_TEST_INSTALL)("installing", { timeout: TIME_TO_INSTALL }, () => {
  let scratch;
  const sources = {};

  beforeAll(async () => {
    scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "pi-install-")));
    const repository = join(scratch, "repository");
    const { stdout } = await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
    for (const name of stdout.split("\0").filter((each) => each && fs.existsSync(join(ROOT, each)))) {
      fs.cpSync(join(ROOT, name), join(repository, name));
    }
    const git = (...args) =>
      run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args);
    for (const args of [
      ["init", "-q"],
      ["add", "."],
      ["commit", "-qm", "Snapshot"],
    ])
      await git(...args);
    sources["git URL"] = `git+file://${repository}`;
    await run(scratch, "git", "clone", "-q", repository, "clone");
  }, TIME_TO_INSTALL);
  afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

  async function expectToWork(pi) {
    const script = [callTool("grep", { pattern: "needle" }), callTool("twice", { n: 21 }), "done"];
    const project = await createProject(script, { files: { "hay.txt": "needle\n", "twice.ts": EXTENSION } });
    const ran = await promisify(execFile)(pi, ["--no-stdin", "--tools", "+grep", "-e", "twice.ts", "-p", "go"], {
      cwd: project.cwd,
      env: {
        ...env,
        ...project.env,
        HOME: pi.endsWith(".sh") ? env.HOME : project.home,
        PI_CODING_AGENT_DIR: project.agentDir,
        PI_CODING_AGENT_SESSION_DIR: project.root,
      },
    });
    expect([ran.stdout, project.requests[2].results]).toEqual(["done\n", [expect.stringContaining("hay.txt"), "42"]]);
  }

  test("pi-test.sh sets up a fresh clone and works in the caller's folder, and the clone packs", async () => {
    await expectToWork(join(scratch, "clone/pi-test.sh"));
    const { stdout } = await run(join(scratch, "clone"), "npm", "pack", "--silent");
    sources.tarball = join(scratch, "clone", stdout.trim());
    expect((await run(join(scratch, "clone"), "git", "status", "--porcelain")).stdout).toBe("");
  });

  test.each(["tarball", "git URL"])("globally from a %s, in under 40 MB", async (source) => {
    const prefix = fs.mkdtempSync(join(scratch, "global-"));
    await run(scratch, "npm", "install", "--global", "--prefix", prefix, sources[source]);
    await expectToWork(join(prefix, "bin/pi"));
    // Without this program the sandbox would leave Unix sockets open, and say nothing.
    const dist = dirname(fs.realpathSync(join(prefix, "bin/pi")));
    expect(fs.statSync(join(dist, "vendor/seccomp/x64/apply-seccomp")).mode & 0o111).toBe(0o111);
    expect(Number.parseInt((await run(prefix, "du", "-sk", ".")).stdout, 10) * 1024).toBeLessThan(40e6);
  });

  test.each(["tarball", "git URL"])("into a project from a %s, with types", async (source) => {
    const app = fs.mkdtempSync(join(scratch, "app-"));
    fs.writeFileSync(join(app, "package.json"), '{"type":"module"}');
    fs.writeFileSync(join(app, "main.ts"), PROGRAM);
    await run(app, "npm", "install", sources[source]);
    await expectToWork(join(app, "node_modules/.bin/pi"));
    const types = ["--typeRoots", join(ROOT, "node_modules/@types"), "--types", "node"];
    await run(app, join(ROOT, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", ...types, "main.ts");
    expect((await run(app, process.execPath, "main.js")).stdout).toBe("function t false\n");
  });
});
