// Changes to how some bundled libraries load.
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const WIDE_EMOJI = /^(?:\p{Emoji_Presentation}|\p{Emoji}(?:\uFE0F|\p{Emoji_Modifier}))/u;

/** Fails the build when a new version of the library no longer has the text. */
function replace(filter: RegExp, text: string, by: string): Plugin {
  return {
    name: `replace ${text}`,
    setup: (build) =>
      build.onLoad({ filter }, ({ path }) => {
        const source = readFileSync(path, "utf8");
        if (!source.includes(text)) throw new Error(`${path} no longer holds ${text}`);
        return { contents: source.replaceAll(text, () => by) };
      }),
  };
}

/** Keeps these SDKs from touching two globals that make Node load its `fetch` library and its web streams. */
const withoutWebGlobals: Plugin = {
  name: "without-web-globals",
  setup: (build) =>
    build.onLoad({ filter: /node_modules[\\/](openai|@anthropic-ai[\\/]sdk)[\\/].*\.mjs$/ }, ({ path }) => {
      let source = readFileSync(path, "utf8");
      // A client asks whether each body is a stream, where there are streams. Ours never is.
      if (basename(path) === "client.mjs") source = source.replaceAll("globalThis.ReadableStream", "undefined");
      if (!/\b(new|instanceof) Headers\b/.test(source)) return { contents: source };
      const ours = JSON.stringify(resolve("../ai/src/header-map.ts"));
      // An import holds for the whole module wherever it stands, and at the end it moves no line.
      return { contents: `${source}\nimport { HeaderMap as Headers } from ${ours};` };
    }),
};

export const libraryPlugins: Plugin[] = [
  withoutWebGlobals,
  // V8 takes 50 ms to compile \p{RGI_Emoji}, a list of every emoji. A cluster's start tells its width as well.
  replace(/string-width@8.*string-width[\\/]index\.js$/, "/^\\p{RGI_Emoji}$/v", String(WIDE_EMOJI)),
  // Every run asks for getBOMEncoding, and its entry point would load all the single-byte encodings as well.
  {
    name: "byte-order-mark-alone",
    setup: (build) =>
      build.onLoad({ filter: /@exodus[\\/]bytes[\\/]encoding-lite\.js$/ }, () => ({
        contents: 'export { getBOMEncoding } from "./fallback/encoding.api.js";',
      })),
  },
  // Commander loads this for subcommands that are programs of their own, and pi has none.
  replace(
    /commander[\\/]lib[\\/]command\.js$/,
    "require('node:child_process')",
    "{ get spawn() { return require('node:child_process').spawn; } }",
  ),
];
