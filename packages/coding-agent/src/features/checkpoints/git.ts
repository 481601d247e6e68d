import { devNull } from "node:os";
import type { Readable } from "node:stream";
import { UserError } from "../../errors.ts";
import { createLocalHost, forgetProcess } from "../../host/local-host.ts";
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

interface GitOutput {
  stdout: Buffer;
  stderr: Buffer;
}

/** Node's own `buffer()` goes through a Blob, which copies the bytes twice more. */
const buffer = async (stream: Readable) => Buffer.concat(await stream.toArray());

/** Runs git with nothing that a repository's own config could make it run. Its messages are in English. */
export async function git(args: string[], { cwd, env, input, signal }: GitOptions): Promise<GitOutput> {
  // In a git hook, GIT_DIR and GIT_INDEX_FILE would point every command at the user's repository.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_)/.test(name));
  const child = await host.spawn("git", ["-c", "core.fsmonitor=", "-c", `core.hooksPath=${devNull}`, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), GIT_ALLOW_PROTOCOL: "none", LC_ALL: "C", ...env },
    stdin: input !== undefined,
  });
  child.stdin?.end(input);
  const [stdout, stderr, exit] = await Promise.all([
    buffer(child.stdout),
    buffer(child.stderr),
    supervise(child, signal, TIMEOUT_MS),
  ]);
  if (exit.code === 0 && !exit.cancelled && !exit.timedOut) {
    forgetProcess(child.pid);
    return { stdout, stderr };
  }
  const cause = exit.timedOut ? "it took over a minute" : oneLine(stderr.toString(), 300);
  throw new UserError(`git failed in ${cwd}: ${cause}`);
}

/** Runs git in a store, where the user's own configuration plays no part. */
export async function gitInStore(gitDir: string, args: string[], options?: Omit<GitOptions, "cwd" | "env">) {
  const env = { GIT_DIR: gitDir, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const { stdout } = await git(["--bare", ...args], { ...options, cwd: gitDir, env });
  return stdout;
}
