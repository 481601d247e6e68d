import { describeError, failureOf } from "./failure.ts";
import type { AssistantMessage, AssistantMessageEvent, Model, StreamOptions } from "./types.ts";
import { emptyUsage } from "./usage.ts";

export function emptyMessage({ api, provider, id }: Pick<Model, "api" | "provider" | "id">): AssistantMessage {
  const usage = emptyUsage();
  return {
    role: "assistant",
    content: [],
    api,
    provider,
    model: id,
    usage,
    stopReason: "pending",
    timestamp: Date.now(),
  };
}

export function endMessage(partial: AssistantMessage, ending: Partial<AssistantMessage>): AssistantMessage {
  return { ...partial, ...ending, durationMs: Date.now() - partial.timestamp };
}

/** Ends a message with an error, or as aborted if the signal has fired. Its content and usage so far are kept. */
export function failedEvent(
  partial: AssistantMessage,
  cause: unknown,
  options: StreamOptions,
): AssistantMessageEvent & { type: "error" } {
  const reason = options.signal?.aborted ? "aborted" : "error";
  const why =
    reason === "aborted"
      ? { errorMessage: "The request was aborted" }
      : { errorMessage: describeError(cause, options), failure: failureOf(cause) };
  const error = endMessage(partial, { stopReason: reason, ...why });
  return { type: "error", reason, error, partial: error };
}
