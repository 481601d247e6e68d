// Holds the direction of imports that docs/architecture.md describes.
const src = "^packages/coding-agent/src";
const atRunTime = { dependencyTypesNot: ["type-only"] };
const rule = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    rule("ai-stands-alone", { path: "^packages/ai/" }, { path: "^packages/(agent|coding-agent)/" }),
    rule("agent-knows-no-application", { path: "^packages/agent/" }, { path: "^packages/coding-agent/" }),
    rule("agent-takes-only-types-from-ai", { path: "^packages/agent/" }, { path: "^packages/ai/", ...atRunTime }),
    rule(
      "packages-are-entered-by-their-index",
      { path: "^packages/([^/]+)/" },
      { path: "^packages/[^/]+/src/", pathNot: ["^packages/$1/", "^packages/[^/]+/src/index\\.ts$"] },
    ),
    rule(
      "core-knows-no-mode-and-no-terminal",
      { path: `${src}/(core|tools|host|text|reports)/` },
      { path: [`${src}/(modes/|cli/|extensions/|main\\.ts)`, "/node_modules/(ink|react|commander)/"] },
    ),
    rule("core-has-no-colours", { path: `${src}/(core|tools|host)/` }, { path: "/node_modules/chalk/" }),
    rule(
      "tools-and-host-lie-below-core",
      { path: `${src}/(tools|host|text)/` },
      { path: `${src}/core/`, ...atRunTime },
    ),
    rule(
      "modes-do-not-import-each-other",
      { path: `${src}/modes/(rpc/|interactive/|print-mode)` },
      { path: `${src}/modes/(rpc/|interactive/|print-mode)`, pathNot: `${src}/modes/$1` },
    ),
    rule(
      "built-ins-use-only-the-extension-api",
      { path: `${src}/extensions/` },
      { path: `${src}/(core|modes|cli)/`, pathNot: `${src}/core/extension/api\\.ts$` },
    ),
    rule("imports-resolve", {}, { couldNotResolve: true }),
    rule("no-import-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only", "dynamic-import"] } }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
