// The process's two output streams, as every mode and subcommand uses them.
import { writeSync as currentWriteSync, fstatSync } from "node:fs";
import { codeOf } from "../errors.ts";
import { reserveStdout } from "../host/reserved-stdout.ts";
import { stripControls } from "../text/controls.ts";

const BATCH_CHARS = 64 * 1024;
/** What a shell reports for a program that SIGPIPE ended. */
export const EXIT_CLOSED_PIPE = 141;

// Both are replaced once stdout is reserved, so pi keeps the originals for its own output.
const writeStdout = process.stdout.write;
const writeSync = currentWriteSync;

/** The first error that a write to stdout met. */
let writeFailure: Error | undefined;

/** Writes one line for the user on stderr. */
export function notice(text: string): void {
  process.stderr.write(`pi: ${stripControls(text)}\n`);
}

/** Call before anything is printed, so that `finishOutput` learns of every byte that stdout did not take. */
export function watchOutput(): void {
  process.stdout.on("error", (error) => {
    writeFailure ??= error;
  });
  if (fstatSync(1).isFile()) process.stdout._write = writeWholeChunk;
}

/** A disk that fills takes a part of a write and reports no error. Node's own stream would drop the rest. */
function writeWholeChunk(chunk: Buffer, _encoding: string, done: (error?: Error) => void): void {
  try {
    let written = 0;
    // Nothing is added after a failure, since the file would have a gap in it.
    while (!writeFailure && written < chunk.length) written += writeSync(1, chunk, written);
  } catch (error) {
    writeFailure = error as Error;
  }
  done(writeFailure);
}

export const hasOutputFailed = (): boolean => writeFailure !== undefined;

/** Waits until all output has left the process. Gives `exitCode`, unless that is 0 and some of stdout was lost. */
export async function finishOutput(exitCode: number): Promise<number> {
  await send(process.stdout, writeStdout, "");
  await errorsReported();
  const code = exitCode === 0 && writeFailure ? reportLostOutput(writeFailure) : exitCode;
  await send(process.stderr, process.stderr.write, "");
  return code;
}

export function isClosedPipe(error: Error): boolean {
  return codeOf(error) === "EPIPE" || codeOf(error) === "ECONNRESET";
}

export function describeWriteFailure(error: Error): string {
  return `Cannot write the output (${error.message}). Check where it goes.`;
}

function reportLostOutput(error: Error): number {
  if (isClosedPipe(error)) return EXIT_CLOSED_PIPE;
  notice(describeWriteFailure(error));
  return 1;
}

/** Resolves once `text` and everything before it has left the process, or cannot. */
function send(stream: NodeJS.WriteStream, write: NodeJS.WriteStream["write"], text: string): Promise<void> {
  return new Promise((resolve) => write.call(stream, text, "utf8", () => resolve()));
}

/** A failed write emits its error just after its callback. */
function errorsReported(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

/** Standard output for a mode that promises what is on it. Small writes are joined, and a slow reader is waited for. */
export class Stdout {
  private batch = "";
  private flushing?: NodeJS.Immediate;

  /** From here on, what anyone else prints goes to stderr. */
  constructor() {
    reserveStdout();
  }

  /** Await the result, when there is one, before writing more. */
  write(text: string): Promise<void> | undefined {
    this.batch += text;
    if (this.batch.length >= BATCH_CHARS) return this.flush();
    this.flushing ??= setImmediate(() => this.flush());
    return process.stdout.writableLength > BATCH_CHARS ? this.flush() : undefined;
  }

  /** Writes the last text, and resolves when the reader has taken it all or is gone. */
  async end(text = ""): Promise<void> {
    await this.flush(text);
    await errorsReported();
  }

  /** Writes at once what has been held back, and `text` after it. */
  flush(text = ""): Promise<void> {
    const batch = this.batch + text;
    clearImmediate(this.flushing);
    this.batch = "";
    this.flushing = undefined;
    return send(process.stdout, writeStdout, batch);
  }
}
