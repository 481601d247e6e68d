import type { FlagOptions } from "../core/extension/api.ts";
import { describeFlags } from "./flags.ts";
import { SUBCOMMANDS } from "./subcommands.ts";

export function helpText(extensionFlags?: Map<string, FlagOptions>): string {
  const subcommands = [...SUBCOMMANDS].map(([name, { summary }]) => `  pi ${name.padEnd(12)}${summary}`);
  return `${describeFlags(extensionFlags).helpInformation()}
Commands (each has its own --help):
${subcommands.join("\n")}

Examples:
  pi -p "fix the failing test" --verify "npm test" --max-cost 2 --timeout 10m
  git diff | pi -p "write a commit message"
  pi --mode json -p "summarize README.md" | tail -1

Exit codes: 0 done, 1 the model failed, 2 could not start, 3 a limit, 4 a check failed, 128+n signal n.
`;
}
