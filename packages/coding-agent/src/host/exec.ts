import { constants } from "node:os";
import { codeOf, messageOf } from "../errors.ts";
import type { Host, HostProcess } from "./host.ts";
import { supervise } from "./supervise.ts";

const DEFAULT_MAX_BUFFER = 256 * 1024 * 1024;

interface ExecOptions {
  cwd: string;
  signal?: AbortSignal;
  /** Milliseconds. */
  timeout?: number;
  /** Added to this process's environment; `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
  input?: string | Uint8Array;
  /** Bytes of stdout and stderr together. Past it the program is stopped. */
  maxBuffer?: number;
}

interface ExecResult {
  stdout: string;
  stderr: string;
  /** As in a shell: 128 + n after signal n, 127 for a missing program, 126 for one that cannot start. */
  code: number;
  /** It was stopped here: by the signal, the timeout or `maxBuffer`. */
  killed: boolean;
  truncated: boolean;
}

/** Runs a program without a shell and collects its output. It never rejects. */
export async function exec(host: Host, program: string, args: string[], options: ExecOptions): Promise<ExecResult> {
  const { cwd, signal, input } = options;
  const nothing = { stdout: "", stderr: "", killed: false, truncated: false };
  if (signal?.aborted) return { ...nothing, code: 128 + constants.signals.SIGTERM, killed: true };
  let child: HostProcess;
  try {
    const env = { ...process.env, ...options.env };
    child = await host.spawn(program, args, { cwd, env, stdin: input !== undefined });
  } catch (error) {
    return { ...nothing, stderr: messageOf(error), code: codeOf(error) === "ENOENT" ? 127 : 126 };
  }
  child.stdin?.end(input);

  const full = new AbortController();
  let room = options.maxBuffer ?? DEFAULT_MAX_BUFFER;
  const collect = (stream: HostProcess["stdout"]) => {
    const chunks: Buffer[] = [];
    const keep = (chunk: Buffer) => {
      if (room > 0) chunks.push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room < 0) full.abort();
    };
    stream.on("data", keep);
    return () => {
      stream.off("data", keep);
      return Buffer.concat(chunks).toString();
    };
  };
  const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
  const exit = await supervise(child, signal ? AbortSignal.any([signal, full.signal]) : full.signal, options.timeout);

  const killed = exit.timedOut || exit.cancelled;
  // A program that was stopped has not succeeded, even if it says so.
  const code = exit.code || (exit.signal || killed ? 128 + constants.signals[exit.signal ?? "SIGTERM"] : 0);
  return { stdout: stdout(), stderr: stderr(), code, killed, truncated: room < 0 };
}
