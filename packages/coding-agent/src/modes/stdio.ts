// The process's two output streams, as every mode uses them.
import { stripControls } from "../text/controls.ts";

const BATCH_CHARS = 64 * 1024;

/** Writes one line for the user on stderr. */
export function notice(text: string): void {
  process.stderr.write(`pi: ${stripControls(text)}\n`);
}

/** Resolves once everything written to `stream` so far has left the process, or cannot. */
const drained = (stream: NodeJS.WriteStream, write = stream.write) =>
  new Promise<void>((resolve) => void write.call(stream, "", "utf8", () => resolve()));

const writeStdout = process.stdout.write;

export async function drainOutput(): Promise<void> {
  await Promise.all([drained(process.stdout, writeStdout), drained(process.stderr)]);
}

/** Standard output for a mode that promises what is on it. Small writes are joined, and a slow reader is waited for. */
export class Stdout {
  private batch = "";
  private flushing?: NodeJS.Immediate;

  /** From here on, what anyone else prints goes to stderr. */
  constructor() {
    process.stdout.write = process.stderr.write.bind(process.stderr);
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
    this.batch += text;
    await this.flush();
    // A failed write reports itself just after its callback.
    await new Promise(setImmediate);
  }

  private flush(): Promise<void> {
    const { batch } = this;
    clearImmediate(this.flushing);
    this.batch = "";
    this.flushing = undefined;
    return new Promise((resolve) => void writeStdout.call(process.stdout, batch, "utf8", () => resolve()));
  }
}
