import { defineConfig } from "tsup";
import root from "../../package.json" with { type: "json" };

/** The root package's dependencies ship binaries or load their own files. TypeBox is there for its types only. */
const unbundled = Object.keys(root.dependencies).filter((name) => name !== "@sinclair/typebox");

export default defineConfig({
  entry: { cli: "src/cli.ts", index: "src/index.ts", ai: "../ai/src/index.ts", agent: "../agent/src/index.ts" },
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
  // Bundled CommonJS libraries call require() for Node's own modules.
  banner: { js: 'const require=process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  esbuildPlugins: [
    {
      // With DEV=true in the user's environment, ink would load React's developer tools, which are not shipped.
      name: "without-react-devtools",
      setup: (build) => build.onLoad({ filter: /ink[\\/]build[\\/]devtools\.js$/ }, () => ({ contents: "" })),
    },
  ],
  esbuildOptions(options) {
    options.mainFields = ["module", "main"];
  },
});
