import type { Exit, HostProcess } from "./host.ts";

/** A longer delay makes a timer fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Waits for a process, and stops its tree on an abort or after `timeoutMs`. Without a timeout, or with 0, it waits on. */
export async function supervise(
  child: HostProcess,
  signal: AbortSignal | undefined,
  timeoutMs: number | undefined,
): Promise<Exit & { timedOut: boolean; cancelled: boolean }> {
  let cause: "timeout" | "abort" | undefined;
  let stopping: Promise<void> | undefined;
  const stop = (reason: typeof cause) => {
    cause ??= reason;
    stopping ??= child.stop();
  };
  const abort = () => stop("abort");
  const timer = timeoutMs ? setTimeout(stop, Math.min(timeoutMs, MAX_TIMER_MS), "timeout") : undefined;
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);

  const exit = await child.exited;
  clearTimeout(timer);
  signal?.removeEventListener("abort", abort);
  await stopping;
  return { ...exit, timedOut: cause === "timeout", cancelled: cause === "abort" };
}
