// Guards start-up by what loads, which is stable, and not by the clock. docs/performance.md has the timings.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, createProject } from "../support/project.ts";

const DIST = dirname(CLI);

/** What a run loads, from V8's own list of the scripts that it compiled. */
async function loadedBy(args) {
  const project = await createProject();
  const folder = join(project.root, "coverage");
  expect((await project.run(args, { env: { NODE_V8_COVERAGE: folder } })).code).toBe(0);
  const urls = JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]), "utf8")).result.map(({ url }) => url);
  const files = urls.filter((url) => url.startsWith("file:")).map((url) => basename(url));
  const modules = JSON.parse(readFileSync(join(DIST, "modules.json"), "utf8"));
  const sources = files.flatMap((file) => modules[file] ?? (file === "cli.js" ? [] : `node_modules/${file}`));
  const libraries = new Set(sources.flatMap((path) => /.*node_modules\/((@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
  const kilobytes = files.reduce((sum, file) => sum + statSync(join(DIST, file)).size / 1000, 0);
  return {
    files,
    kilobytes,
    builtIn: urls.filter((url) => url.startsWith("node:")),
    libraries: [...libraries].sort(),
    own: sources.filter((path) => !path.includes("node_modules")),
  };
}

test("pi -p loads one mode, one adapter and few files", async () => {
  const { files, kilobytes, builtIn, libraries, own } = await loadedBy(["-p", "hi"]);
  expect(builtIn).toContain("node:_http_client");
  const slowToLoad = /child_process|esm\/module_job|undici|webstreams\/readablestream|perf_hooks|fs\/promises/;
  expect(builtIn.filter((name) => slowToLoad.test(name))).toEqual([]);
  expect(libraries).toEqual(["@exodus/bytes", "@sinclair/typebox", "commander", "image-meta", "openai"]);
  const onlyOnUse =
    /modes\/(rpc|interactive)|reports\/|sandbox|features\/(permissions|hooks)|other-agents\/(?!index|setups)|compactor|providers\/(anthropic|google|bedrock|openai-responses)/;
  expect(own.filter((path) => onlyOnUse.test(path))).toEqual([]);
  expect(files.length).toBeLessThanOrEqual(12);
  expect(kilobytes).toBeLessThan(630);
});

test.each(["--version", "--help"])("pi %s loads no SDK and no session", async (flag) => {
  const { kilobytes, builtIn, libraries, own } = await loadedBy([flag]);
  expect(builtIn.filter((name) => /http|undici/.test(name))).toEqual([]);
  expect(libraries).toEqual(["commander"]);
  expect(own).not.toContain("src/core/agent-session.ts");
  expect(kilobytes).toBeLessThan(100);
});
