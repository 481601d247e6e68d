import type { ExtensionFactory } from "../core/extension/api.ts";
import { commands } from "./commands/index.ts";
import { mcp } from "./mcp/index.ts";

export interface BuiltinOptions {
  cwd: string;
  agentDir: string;
  projectTrusted: boolean;
  /** The environment variables that hold provider credentials. */
  secretVariables(): string[];
  mcp: boolean;
  maxTurns?: number;
  maxCost?: number;
  verify?: string[];
  verifyAttempts: number;
  outputSchema?: string;
  sandbox?: "read-only" | "workspace";
  allowHost?: string[];
}

/** The built-in extensions that these options call for, by name and in load order. Each is imported only then. */
export async function builtinExtensions(options: BuiltinOptions): Promise<Record<string, ExtensionFactory>> {
  const builtins: Record<string, ExtensionFactory> = { commands };
  if (options.mcp) builtins.mcp = mcp(options);
  return builtins;
}
