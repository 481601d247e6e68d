#!/usr/bin/env node
// Node 22 and later keep compiled code between runs. This comes before the program is imported, so that it is covered.
const nodeModule: { enableCompileCache?(): void } = process.getBuiltinModule("node:module") as object;
nodeModule.enableCompileCache?.();

process.title = "pi";
process.env.AI_AGENT = "pi";
process.env.PI_CODING_AGENT = "true";
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const { main } = await import("./main.ts");
// An extension's timer or a kept-alive socket must not hold the process open; main has drained the output.
process.exit(await main(process.argv.slice(2)));

export {};
