// The helpers that authors of tools import: the core tools to wrap, guards for events, and a queue for each file.
import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../../../errors.ts";
import type { Host } from "../../../host/host.ts";
import { createAllToolDefinitions } from "../../../tools/index.ts";
import type { ToolDefinition } from "../../tool-definition.ts";
import { type ContextAdapter, extend } from "./context.ts";

interface Spawn {
  command: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

interface ToolOptions {
  spawnHook?(spawn: Spawn): Spawn;
  operations?: unknown;
}

const NAMES = ["Read", "Bash", "Edit", "Write", "Grep", "Find", "Ls"];

const coreTool = (name: string, cwd: string) =>
  createAllToolDefinitions(cwd).find((tool) => tool.name === name) as ToolDefinition;

function createTool(name: string, contexts: ContextAdapter, cwd: string, options: ToolOptions = {}): ToolDefinition {
  // Passing over them would do on this machine what was meant for another.
  if (options.operations) throw new UserError(`The ${name} tool takes no "operations". Use pi.wrapHost instead`);
  const tool = coreTool(name, cwd);
  return {
    ...tool,
    execute(id, args, signal, onUpdate, ctx = contexts.current) {
      if (name !== "bash" || !options.spawnHook) return tool.execute(id, args, signal, onUpdate, ctx);
      const call = args as { command: string };
      const hooked = options.spawnHook({ command: call.command, cwd, env: { ...process.env } });
      const changed = Object.keys({ ...process.env, ...hooked.env }).filter(
        (key) => hooked.env[key] !== process.env[key],
      );
      const env = Object.fromEntries(changed.map((key) => [key, hooked.env[key]]));
      const spawn: Host["spawn"] = (program, words, given) =>
        ctx.host.spawn(program, words, { ...given, cwd: hooked.cwd, env: { ...given.env, ...env } });
      const hookedContext = extend(ctx, { host: extend(ctx.host, { spawn }) });
      return tool.execute(id, { ...call, command: hooked.command }, signal, onUpdate, hookedContext);
    },
  };
}

const queues = new Map<string, Promise<unknown>>();

function withFileMutationQueue<T>(path: string, work: () => Promise<T>): Promise<T> {
  const key = existsSync(path) ? realpathSync(path) : resolve(path);
  const result = (queues.get(key) ?? Promise.resolve()).then(work);
  const done: Promise<unknown> = Promise.allSettled([result]).then(
    () => queues.get(key) === done && queues.delete(key),
  );
  queues.set(key, done);
  return result;
}

export function toolHelpers(contexts: ContextAdapter): object {
  const perTool = NAMES.flatMap((title) => {
    const name = title.toLowerCase();
    const create = (cwd: string, options?: ToolOptions) => createTool(name, contexts, cwd, options);
    return [
      [`create${title}Tool`, create],
      [`create${title}ToolDefinition`, create],
      [`is${title}ToolResult`, (event: { toolName: string }) => event.toolName === name],
    ];
  });
  const set = (names: string[]) => (cwd: string) => names.map((name) => createTool(name, contexts, cwd));
  return {
    ...Object.fromEntries(perTool),
    createCodingTools: set(["read", "bash", "edit", "write"]),
    createReadOnlyTools: set(["read", "grep", "find", "ls"]),
    withFileMutationQueue,
  };
}
