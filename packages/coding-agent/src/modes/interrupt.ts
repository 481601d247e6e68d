import { constants } from "node:os";
import { UserError } from "../errors.ts";
import { uptimeMs } from "../host/clock.ts";
import type { SettledEvent, Stop } from "../log/events.ts";
import { timeoutReached } from "../services/guards/budget.ts";
import { describeWriteFailure, EXIT_CLOSED_PIPE, isClosedPipe, notice } from "./stdio.ts";

/** How long an orderly end may take before the process leaves without it. */
const GRACE_MS = 8000;

const EXIT_CODES = { done: 0, error: 1, limit: 3, check_failed: 4, aborted: 130 };

/** What ends the whole process from outside: a signal, `--timeout`, or a stdout that takes no more. */
export class Interrupt {
  /** Set once it has happened. */
  stop?: Stop;
  private code?: number;
  private deadline?: NodeJS.Timeout;
  private readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;

  /** `reword` puts the next step right for a subcommand. */
  constructor(private readonly reword = (error: string) => error) {
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.on(name, () => {
        const code = 128 + constants.signals[name];
        if (this.stop) process.exit(code);
        this.trigger({ outcome: "aborted", error: `Stopped by ${name}. Take it up again with --continue.` }, code);
      });
    }
    process.stdout.on("error", (error) => {
      if (isClosedPipe(error)) this.trigger({ outcome: "aborted" }, EXIT_CLOSED_PIPE);
      else this.trigger({ outcome: "error", error: describeWriteFailure(error) });
    });
    // With stderr gone there is nowhere left to say so.
    process.stderr.on("error", () => {});
  }

  /** The time counts from the start of the process, so that it also covers the wait for input. Later calls do nothing. */
  startTimeout(timeoutMs: number | undefined): void {
    if (timeoutMs === undefined || this.deadline) return;
    const msLeft = Math.max(0, timeoutMs - uptimeMs());
    this.deadline = setTimeout(() => this.trigger(timeoutReached(timeoutMs)), msLeft);
  }

  onStop(listener: (stop: Stop) => void): void {
    const call = () => {
      if (this.stop) listener(this.stop);
    };
    if (this.stop) call();
    else this.signal.addEventListener("abort", call);
  }

  /** Settles as `work` does, or rejects as soon as the process is interrupted. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const abandon = () => reject(this.signal.reason);
      if (this.signal.aborted) abandon();
      this.signal.addEventListener("abort", abandon);
      // A listener that stayed would keep the result of every job of a batch in memory.
      work.then(resolve, reject).finally(() => this.signal.removeEventListener("abort", abandon));
    });
  }

  /** The work is done; `--timeout` does not cover the wait for a slow reader. */
  cancelTimeout(): void {
    clearTimeout(this.deadline);
  }

  /** Says on stderr why the run failed, if it did, and gives the exit code. An interruption outranks `ending`. */
  conclude(ending: Pick<SettledEvent, "outcome" | "error"> = { outcome: "done" }): number {
    const { outcome, error } = this.stop ?? ending;
    const code = this.code ?? EXIT_CODES[outcome];
    if (code !== 0 && code !== EXIT_CLOSED_PIPE) {
      notice(this.reword(error ?? "An extension aborted the run. Go on with --continue."));
    }
    return code;
  }

  private trigger(stop: Stop, code?: number): void {
    if (this.stop) return;
    this.stop = stop;
    this.code = code;
    setTimeout(() => process.exit(this.conclude()), GRACE_MS);
    this.controller.abort(new UserError(stop.error ?? "Stopped."));
  }
}
