import { ProviderError } from "../failure.ts";
import { DEFAULT_IDLE_TIMEOUT_MS, type Reply } from "../http.ts";
import { ReplyTooLongError } from "../reply-limits.ts";
import type { Chunk } from "../types.ts";

/** A model may think for a long time while its server sends only pings, so pings get this many idle timeouts. */
const IDLE_TIMEOUTS_FOR_PINGS = 6;
const MAX_BYTES_WITHOUT_PROGRESS = 32_000_000;

/** The option through which a request gets its watch. */
export interface Watched {
  progress: ProgressWatch;
}

/** Ends a stream whose bytes keep coming but add nothing to the reply: pings, comments, or a line that never ends. */
export class ProgressWatch {
  private readonly maxWaitMs: number;
  private waitedMs = 0;
  private bytes = 0;

  constructor(idleTimeoutMs = DEFAULT_IDLE_TIMEOUT_MS) {
    this.maxWaitMs = idleTimeoutMs > 0 ? idleTimeoutMs * IDLE_TIMEOUTS_FOR_PINGS : Infinity;
  }

  /** Takes the chunks that were decoded from the watched body. One with content starts the count again. */
  note(chunks: Chunk[]): void {
    if (!chunks.some(hasContent)) return;
    this.waitedMs = 0;
    this.bytes = 0;
  }

  /** Only time spent waiting for the server counts, so a slow reader never causes a timeout. */
  watch(body: Reply["body"]): Reply["body"] {
    const watched: Reply["body"] = {
      [Symbol.asyncIterator]: () => watched,
      next: async () => {
        const error = this.passedLimit();
        if (error) {
          await body.return?.();
          throw error;
        }
        const began = process.uptime();
        const step = await body.next();
        this.waitedMs += 1000 * (process.uptime() - began);
        if (!step.done) this.bytes += step.value.length;
        return step;
      },
      return: body.return,
    };
    return watched;
  }

  private passedLimit(): Error | undefined {
    if (this.bytes > MAX_BYTES_WITHOUT_PROGRESS) return new ReplyTooLongError("32 MB of stream with no new content");
    if (this.waitedMs <= this.maxWaitMs) return undefined;
    const limit = `${this.maxWaitMs / 1000} s (${IDLE_TIMEOUTS_FOR_PINGS} times httpIdleTimeoutMs)`;
    const message = `Timed out: the server kept the connection alive but added nothing to the reply for ${limit}`;
    return new ProviderError(message, { kind: "transient" });
  }
}

function hasContent(chunk: Chunk): boolean {
  // Hidden reasoning arrives as nothing but a signature.
  if (chunk.type === "end") return Boolean(chunk.signature);
  return "delta" in chunk && Boolean(chunk.delta);
}
