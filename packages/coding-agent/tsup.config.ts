import { readFile } from "node:fs/promises";
import { defineConfig } from "tsup";
import root from "../../package.json" with { type: "json" };
import { mergeChunks } from "./merge-chunks.ts";

/** The root package's dependencies ship binaries or load their own files. TypeBox is there for its types only. */
const unbundled = Object.keys(root.dependencies).filter((name) => name !== "@sinclair/typebox");

const entry = { cli: "src/cli.ts", index: "src/index.ts", ai: "../ai/src/index.ts", agent: "../agent/src/index.ts" };
const outDir = "node_modules/.cache/chunks";
const WIDE_EMOJI = /^(?:\p{Emoji_Presentation}|\p{Emoji}(?:\uFE0F|\p{Emoji_Modifier}))/u;

export default defineConfig({
  entry,
  outDir,
  format: "esm",
  target: "node20",
  clean: true,
  minify: true,
  metafile: true,
  splitting: true,
  removeNodeProtocol: false,
  external: unbundled,
  noExternal: [new RegExp(`^(?!(${unbundled.join("|")})($|/))`)],
  env: { NODE_ENV: "production" },
  esbuildPlugins: [
    {
      // With DEV=true in the user's environment, ink would load React's developer tools, which are not shipped.
      name: "without-react-devtools",
      setup: (build) => build.onLoad({ filter: /ink[\\/]build[\\/]devtools\.js$/ }, () => ({ contents: "" })),
    },
    {
      // Ink's layout engine would load Node's whole fetch to read its own data: URL. Without one it decodes the URL.
      name: "yoga-without-fetch",
      setup: (build) =>
        build.onLoad({ filter: /yoga-wasm-base64-esm\.js$/ }, async ({ path }) => ({
          contents: `const fetch = undefined;${await readFile(path, "utf8")}`,
        })),
    },
    {
      // V8 takes 50 ms to compile \p{RGI_Emoji}, a list of every emoji. A cluster's start tells its width as well.
      name: "string-width-without-emoji-list",
      setup: (build) =>
        build.onLoad({ filter: /string-width[\\/]index\.js$/ }, async ({ path }) => ({
          contents: (await readFile(path, "utf8")).replace("/^\\p{RGI_Emoji}$/v", String(WIDE_EMOJI)),
        })),
    },
  ],
  onSuccess: () => mergeChunks(Object.keys(entry), outDir, "dist"),
  esbuildOptions(options) {
    options.mainFields = ["module", "main"];
  },
});
