// Ordinary projects are installed and tested with only their registry allowed. It is served here, on the loopback.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasProgram, hasSandbox } from "../../../../ai/test/support/programs.ts";
import { createProject } from "../../support/project.ts";
import { bash, serve, unconfined } from "../../support/sandbox.ts";

/** A project whose `../registry` folder is served. `filesFor` gets the registry's URL. */
async function withRegistry(filesFor, publish) {
  const calls = [];
  const project = await createProject(({ results }) => (results.length > 0 ? "done" : { calls }));
  const { port, close } = await serve((path) => {
    const file = join(project.root, "registry", path.endsWith("/") ? `${path}index.html` : path);
    return fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  });
  const url = `http://127.0.0.1:${port}`;
  for (const [name, content] of Object.entries(filesFor(url))) project.write(name, content);
  unconfined(project, `mkdir -p ../registry; cd ../package; ${publish}`);

  /** Runs one command in the sandbox. Nothing may be blocked, and nothing left behind. */
  async function run(command, env = {}) {
    calls.splice(0, 1, bash(`${command} && echo PASSED`));
    const { stderr } = await project.run(["--sandbox", "workspace", "--allow-host", `127.0.0.1:${port}`, "-p", "go"], {
      env,
    });
    expect([project.requests.at(-1).results[0], stderr]).toEqual([expect.stringMatching(/PASSED\n$/), ""]);
    expect(fs.readdirSync(project.env.TMPDIR).filter((name) => name.startsWith("pi-sandbox"))).toEqual([]);
  }
  return { project, url, run, closeRegistry: close };
}

// Go compiles its standard library first.
describe.runIf(hasSandbox())("with only its registry allowed", { timeout: 300_000 }, () => {
  test("an npm project", async () => {
    const { run } = await withRegistry(
      (url) => ({
        "../package/package.json": { name: "answer", version: "1.0.0" },
        "../package/index.js": "module.exports = 42",
        "../registry/answer": {
          name: "answer",
          "dist-tags": { latest: "1.0.0" },
          versions: { "1.0.0": { name: "answer", version: "1.0.0", dist: { tarball: `${url}/answer.tgz` } } },
        },
        ".npmrc": `registry=${url}`,
        "package.json": { dependencies: { answer: "^1.0.0" }, scripts: { test: "node --test" } },
        "answer.test.js": 'require("assert").equal(require("answer"), 42)',
      }),
      "tar -czf ../registry/answer.tgz -C .. package",
    );
    await run("npm install && npm test");
  });

  test.runIf(hasProgram("python3-venv", "python3 -c 'import ensurepip'"))("a Python project", async () => {
    const wheel = "answer-1.0-py3-none-any.whl";
    const { run, url } = await withRegistry(
      () => ({
        "../package/answer.py": "value = 42",
        "../package/answer-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: answer\nVersion: 1.0\n",
        "../package/answer-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "../package/answer-1.0.dist-info/RECORD": "",
        "../registry/simple/answer/index.html": `<!DOCTYPE html><a href="/${wheel}">${wheel}</a>`,
        "test_answer.py":
          "import answer, unittest\nclass T(unittest.TestCase):\n  def test(self): assert answer.value == 42",
      }),
      `python3 -m zipfile -c ../registry/${wheel} *`,
    );
    await run("python3 -m venv .venv && .venv/bin/pip install answer && .venv/bin/python -m unittest", {
      PIP_INDEX_URL: `${url}/simple`,
    });
  });

  test.runIf(hasProgram("cargo"))("a Rust project, which also finds what was downloaded outside", async () => {
    const manifest = (name) => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;
    const { project, run, closeRegistry } = await withRegistry(
      (url) => ({
        "../package/answer-1.0.0/Cargo.toml": manifest("answer"),
        "../package/answer-1.0.0/src/lib.rs": "pub const VALUE: u8 = 42;",
        "../registry/config.json": { dl: `${url}/{crate}.crate` },
        "../home/.cargo/config.toml": `[registries.own]\nindex = "sparse+${url}/"`,
        "Cargo.toml": `${manifest("app")}[dependencies]\nanswer = { version = "1", registry = "own" }`,
        "src/lib.rs": "#[test] fn is_right() { assert_eq!(answer::VALUE, 42); }",
      }),
      "tar -czf ../registry/answer.crate answer-1.0.0",
    );
    const cksum = createHash("sha256").update(project.read("../registry/answer.crate", null)).digest("hex");
    project.write("../registry/an/sw/answer", { name: "answer", vers: "1.0.0", deps: [], features: {}, cksum });
    const env = { RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup") };
    await run("cargo test --lib", env);

    await project.run(["--version"], { env, shell: "cargo fetch" });
    closeRegistry();
    await run("cargo test --lib", env);
  });

  test.runIf(hasProgram("go") && hasProgram("python3"))(
    "a Go project, which also finds what was downloaded outside",
    async () => {
      const [name, goMod] = ["answer.test/answer", "module answer.test/answer\n"];
      const { project, run, url, closeRegistry } = await withRegistry(
        () => ({
          [`../package/${name}@v1.0.0/go.mod`]: goMod,
          [`../package/${name}@v1.0.0/answer.go`]: "package answer\nconst Value = 42\n",
          [`../registry/${name}/@v/v1.0.0.mod`]: goMod,
          [`../registry/${name}/@v/v1.0.0.info`]: { Version: "v1.0.0" },
          "go.mod": `module app\ngo 1.18\nrequire ${name} v1.0.0\n`,
          "main.go": `package main\nimport "${name}"\nfunc main() { if answer.Value != 42 { panic("wrong") } }\n`,
        }),
        // Go takes no entries for folders in a module's archive.
        `python3 -c 'import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as z: [z.write(f) for f in sys.argv[2:]]' ../registry/${name}/@v/v1.0.0.zip */*/*`,
      );
      const env = { GOPROXY: url, GOSUMDB: "off", GOTOOLCHAIN: "local" };
      await run("go mod tidy && go run .", env);

      await project.run(["--version"], { env, shell: "go mod download -modcacherw" });
      closeRegistry();
      await run("go list -deps .", env);
    },
  );
});
