#!/usr/bin/env node
import { openBundle } from "./code-cache.ts";

process.title = "pi";
process.env.AI_AGENT = "pi";
process.env.PI_CODING_AGENT = "true";
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const bundle = openBundle(import.meta.url);
const { main } = bundle.load("./main.cjs") as typeof import("./main.ts");
const code = await main(process.argv.slice(2));
bundle.save();
// An extension's timer or a kept-alive socket must not hold the process open; main has drained the output.
process.exit(code);
