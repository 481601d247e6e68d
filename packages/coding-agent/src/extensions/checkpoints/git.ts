import { devNull } from "node:os";
import { buffer, text } from "node:stream/consumers";
import { UserError } from "../../errors.ts";
import { createLocalHost } from "../../host/local-host.ts";
import { supervise } from "../../host/supervise.ts";
import { oneLine } from "../../text/controls.ts";

const TIMEOUT_MS = 60_000;
/** Not the session's host: the store lies outside any sandbox, where the tools cannot reach it. */
const host = createLocalHost();

interface GitOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  input?: Uint8Array;
  signal?: AbortSignal;
}

/** Runs git with nothing that a repository's own config could make it run, and returns its output as bytes. */
export async function git(args: string[], { cwd, env, input, signal }: GitOptions): Promise<Buffer> {
  // In a git hook, GIT_DIR and GIT_INDEX_FILE would point every command at the user's repository.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_)/.test(name));
  const child = await host.spawn("git", ["-c", "core.fsmonitor=", "-c", `core.hooksPath=${devNull}`, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), GIT_ALLOW_PROTOCOL: "none", ...env },
    stdin: input !== undefined,
  });
  child.stdin?.end(input);
  const [output, errors, exit] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    supervise(child, signal, TIMEOUT_MS),
  ]);
  if (exit.code === 0 && !exit.cancelled && !exit.timedOut) return output;
  throw new UserError(`git failed in ${cwd}: ${exit.timedOut ? "it took over a minute" : oneLine(errors, 300)}`);
}
