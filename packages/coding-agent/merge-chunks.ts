// esbuild makes a chunk for each distinct set of importers, so a plain run would open some seventy small files, and
// Node spends about a millisecond on each. This second pass joins the chunks that always load together.
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { rolldown } from "rolldown";

interface Chunk {
  inputs: Record<string, { bytesInOutput: number }>;
}

/** Each group is all that these sources import statically, less what an earlier group took. */
const GROUPS = {
  start: ["src/main.ts"],
  session: ["src/cli/runtime.ts", "src/cli/prompts.ts", "src/modes/print-mode.ts"],
  transport: ["../ai/src/providers/adapter.ts", "../ai/src/providers/send.ts", "../ai/src/providers/sse.ts"],
};

/** Our own sources and TypeBox's do nothing when they load, save the program's entry. */
const PURE = /^(src\/(?!cli\.ts)|\.\.\/(ai|agent)\/src\/)|\/@sinclair\/typebox\//;

/** Bundled CommonJS libraries call require() for Node's own modules. */
const REQUIRE = 'const require=process.getBuiltinModule("node:module").createRequire(import.meta.url);';

/** Rewrites the build in `from` into `to`, with a `modules.json` that lists the sources in each file. */
export async function mergeChunks(entries: string[], from: string, to: string): Promise<void> {
  const { outputs } = JSON.parse(readFileSync(join(from, "metafile-esm.json"), "utf8"));
  const chunks = new Map(Object.entries<Chunk>(outputs).map(([path, chunk]) => [resolve(path), chunk]));
  const sources = (id: string) =>
    Object.entries(chunks.get(id)?.inputs ?? {}).flatMap(([path, { bytesInOutput }]) =>
      bytesInOutput > 0 ? [path] : [],
    );

  const groups = Object.entries(GROUPS).map(([name, roots]) => ({
    name,
    test: (id: string) => sources(id).some((path) => roots.includes(path)),
  }));

  const bundle = await rolldown({
    input: Object.fromEntries(entries.map((name) => [name, join(from, `${name}.js`)])),
    external: (id) => !/^[./]|^[A-Z]:/.test(id),
    // esbuild leaves a bare import of every chunk that a file could reach, used or not.
    treeshake: { moduleSideEffects: (id) => !sources(id).every((path) => PURE.test(path)) },
    logLevel: "silent",
  });
  const { output } = await bundle.write({
    dir: to,
    cleanDir: true,
    minify: true,
    codeSplitting: { groups },
    postBanner: ({ moduleIds }) =>
      moduleIds.some((id) => chunks.has(id) && /\brequire\b/.test(readFileSync(id, "utf8"))) ? REQUIRE : "",
  });
  const modules = output.flatMap((file) =>
    file.type === "chunk" ? [[file.fileName, file.moduleIds.flatMap(sources)]] : [],
  );
  chmodSync(join(to, "cli.js"), 0o755);
  writeFileSync(join(to, "modules.json"), JSON.stringify(Object.fromEntries(modules)));
}
