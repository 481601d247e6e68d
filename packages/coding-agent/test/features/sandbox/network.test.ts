import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { hasProgram, hasSandbox } from "../../../../ai/test/support/programs.ts";
import { createProject } from "../../support/project.ts";
import { bash, confinementOf, runConfined, serve, startExtension } from "../../support/sandbox.ts";

const SERVER = `const server = require("http").createServer((_, response) => response.end("served"));
server.listen(Number(process.argv[2] ?? 0), () => require("fs").writeFileSync("port", String(server.address().port)));
process.on("SIGTERM", () => { require("fs").writeFileSync("stopped", ""); process.exit(); });`;
const files = { "server.cjs": SERVER };
const waitFor = (file) => `until [ -e ${file} ]; do sleep 0.02; done`;
const GET = `${waitFor("port")}; curl -s http://localhost:$(cat port)/`;
/** The news that the job has ended comes with whichever result is next. */
const SUCCEEDED = expect.stringMatching(/^\(no output\)(\n\n\[Job 1 .* has ended\..*\])?$/);

describe.runIf(hasSandbox() && hasProgram("curl") && hasProgram("pkill"))("a server in the sandbox", () => {
  test("is reached by a later command and by --verify", async () => {
    const calls = [bash("node server.cjs", { background: true }), bash(GET)];
    const { results } = await runConfined(["workspace", "--verify", `${GET} | grep served`], calls, { files });
    expect(results[1]).toBe("served");
  });

  test.each([
    ["its pid", (result) => `kill ${/pid (\d+)/.exec(result)[1]}`],
    ["its name", () => "pkill -f 'server[.]cjs'"],
  ])("is stopped by %s, and can clean up", async (_, stopCommand) => {
    const script = ({ results }) => {
      if (results.length === 0) return { calls: [bash("node server.cjs", { background: true }), bash(GET)] };
      if (results.length > 2) return "done";
      return { calls: [bash(`${stopCommand(results[0])} && ${waitFor("stopped")}`, { timeout: 30 })] };
    };
    const project = await createProject(script, { files });
    await project.run(["--sandbox", "workspace", "-p", "go"]);
    expect(project.requests[2].results.slice(1)).toEqual(["served", SUCCEEDED]);
  });

  test("is stopped by its job's number, and can clean up", async () => {
    const stop = ["bash", { job: 1, stop: true }];
    const calls = [bash("node server.cjs", { background: true }), bash(GET), stop, bash("ls stopped")];
    const { results } = await runConfined(["workspace"], calls, { files });
    expect([results[1], results[3]]).toEqual(["served", "stopped\n"]);
  });

  test.runIf(process.platform === "linux")(
    "is stopped by a pkill that matches neither itself nor the sandbox",
    async () => {
      const calls = [
        bash("node server.cjs", { background: true }),
        bash(GET),
        bash("pkill -f node"),
        bash(waitFor("stopped")),
      ];
      const { results } = await runConfined(["workspace"], calls, { files });
      expect(results.slice(2)).toEqual([SUCCEEDED, SUCCEEDED]);
    },
  );

  test("may take an allowed port that is free outside", async () => {
    const { port, close } = await serve(() => "outside");
    close();
    const calls = [bash(`node server.cjs ${port} > log 2>&1 &`), bash(GET)];
    const { results } = await runConfined(["workspace", "--allow-host", `localhost:${port}`], calls, { files });
    expect(results[1]).toBe("served");
  });
});

describe.runIf(hasSandbox() && hasProgram("curl") && process.platform === "linux")(
  "a server outside the sandbox",
  () => {
    test.each(["127.0.0.1", "localhost"])("is reached only if its port of %s is allowed", async (name) => {
      const [allowed, other] = [await serve(() => "allowed"), await serve(() => "other")];
      const confinement = confinementOf(await createProject(), { allowHosts: [`${name}:${allowed.port}`] });
      const { sh } = await startExtension(confinement);
      const withoutProxy = `node -e 'fetch("http://localhost:${allowed.port}").then((r) => r.text()).then(console.log)'`;
      expect(await sh(`curl -s http://127.0.0.1:${allowed.port}/`)).toBe("allowed");
      expect(await sh(withoutProxy)).toBe("allowed\n");
      for (const options of ["", "--noproxy ''"]) {
        const output = await sh(`curl -s ${options} http://127.0.0.1:${other.port}/`);
        expect(output).toContain(`--allow-host 127.0.0.1:${other.port} would allow it`);
        expect(output).not.toContain("other");
      }
    });

    test("that is blocked for a background job is not blamed on another command", async () => {
      const { port } = await serve(() => "outside");
      const { sh } = await startExtension(confinementOf(await createProject()));
      await sh(`(${waitFor("go")}; curl -s --noproxy '' http://127.0.0.1:${port}/; touch tried) > log 2>&1 &`);
      expect(await sh(`touch go; ${waitFor("tried")}; false`)).toBe("");
    });
  },
);

test.runIf(hasSandbox())("a Unix socket is closed, even one in the project", async () => {
  const client = `require("net").connect("s").on("connect", () => console.log("open")).on("error", (e) => console.log(e.code)).end()`;
  const script = [{ calls: [bash("node client.cjs")] }, "done"];
  const project = await createProject(({ results }) => script[results.length], { files: { "client.cjs": client } });
  const server = createServer((socket) => socket.end()).listen(join(project.cwd, "s"));
  onTestFinished(() => void server.close());
  await once(server, "listening");
  await project.run(["-p", "go"]);
  await project.run(["--sandbox", "workspace", "-p", "go"]);
  expect([1, 3].map((at) => project.requests[at].results[0].trim())).toEqual(["open", "EPERM"]);
});
