import { messageOf } from "../errors.ts";
import { stripControls } from "../text/controls.ts";
import { formatBytes } from "../text/format.ts";
import { countLineFeeds, LINE_FEED, PAGE, type TruncationResult, truncateTail } from "../text/truncate.ts";
import { TempFile } from "./temp-file.ts";

/** Several pages, since colour codes can make up most of the bytes. */
const HELD_BYTES = 256 * 1024;
const MAX_LOG_BYTES = 256 * 1024 * 1024;

/** Progress bars redraw a line with a carriage return; dropping it would run their states together. */
export const cleanOutput = (text: string) => stripControls(text.replace(/(?<=[^\r\n])\r(?=[^\r\n])/g, "\n"));

/** A command's output: its end in memory and, once that is not all of it, the whole in a file. */
export class CommandOutput {
  #held: Buffer[] = [];
  #heldBytes = 0;
  #bytes = 0;
  #lineFeeds = 0;
  #log: TempFile | undefined;
  #loggedBytes = 0;
  /** Why the file does not hold everything. */
  logError: string | undefined;

  get logPath(): string | undefined {
    return this.#log?.path;
  }

  add(chunk: Buffer): void {
    this.#append(chunk);
    this.#held.push(chunk);
    this.#heldBytes += chunk.length;
    this.#bytes += chunk.length;
    this.#lineFeeds += countLineFeeds(chunk);
    if (this.#heldBytes <= 2 * HELD_BYTES) return;
    this.startLog();
    this.#held = [Buffer.concat(this.#held).subarray(-HELD_BYTES)];
    this.#heldBytes = HELD_BYTES;
  }

  /** From now on, everything so far and all that follows is in the file. */
  startLog(): void {
    if (this.#log || this.logError) return;
    try {
      this.#log = new TempFile("bash");
      this.#append(Buffer.concat(this.#held));
    } catch (error) {
      this.logError = messageOf(error);
    }
  }

  /** The cleaned end of the output, with the totals of all of it. */
  tail(): TruncationResult {
    const held = Buffer.concat(this.#held);
    const tail = truncateTail(cleanOutput(held.toString()), PAGE);
    if (held.length === this.#bytes) return tail;
    const totalLines = Math.max(tail.totalLines, this.#lineFeeds + (held.at(-1) === LINE_FEED ? 0 : 1));
    return { ...tail, truncated: true, truncatedBy: tail.truncatedBy ?? "bytes", totalLines, totalBytes: this.#bytes };
  }

  close(): void {
    this.#log?.close();
  }

  #append(chunk: Buffer): void {
    if (!this.#log || this.logError) return;
    try {
      this.#log.append(chunk.subarray(0, MAX_LOG_BYTES - this.#loggedBytes));
      this.#loggedBytes += chunk.length;
      if (this.#loggedBytes > MAX_LOG_BYTES) this.logError = `it stops at its limit of ${formatBytes(MAX_LOG_BYTES)}`;
    } catch (error) {
      this.logError = messageOf(error);
    }
  }
}
