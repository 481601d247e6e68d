import { emptyMessage, failedEvent } from "./message.ts";
import type { AssistantMessage, AssistantMessageEvent, AssistantMessageEventStream } from "./types.ts";

type Step = IteratorResult<AssistantMessageEvent, void>;

/**
 * Adds `result()` to a generator of events. Nothing runs until an event is asked for, so a slow reader slows the
 * server down, and one that leaves early ends the request.
 */
export function fromEvents(
  model: Parameters<typeof emptyMessage>[0],
  events: AsyncGenerator<AssistantMessageEvent, void>,
): AssistantMessageEventStream {
  /** Steps that `result()` took ahead of the reader. */
  const backlog: Promise<Step>[] = [];
  let read = 0;
  let latest: AssistantMessageEvent | undefined;
  let result: Promise<AssistantMessage> | undefined;

  const note = (step: Step) => {
    if (!step.done) latest = step.value;
    return step;
  };
  const pull = () => events.next().then(note);

  async function drain(): Promise<AssistantMessage> {
    for (let done = false; ; ) {
      if (latest?.type === "done") return latest.message;
      if (latest?.type === "error") return latest.error;
      if (done) return failedEvent(latest?.partial ?? emptyMessage(model), null, { signal: AbortSignal.abort() }).error;
      const step = pull();
      backlog.push(step);
      done = (await step).done === true;
    }
  }

  return {
    result: () => (result ??= drain()),
    [Symbol.asyncIterator]: () => ({
      next: () => (read < backlog.length && backlog[read++]) || pull(),
      return: async () => (result ? { done: true, value: undefined } : events.return()),
    }),
  };
}

/** The last event may leave out `partial`, which is then its message. */
type PushedEvent =
  | AssistantMessageEvent
  | Omit<AssistantMessageEvent & { type: "done" }, "partial">
  | Omit<AssistantMessageEvent & { type: "error" }, "partial">;

/** A stream for a provider that makes its own events: `push` each one, then `end`. */
export function createAssistantMessageEventStream(): AssistantMessageEventStream & {
  push(event: PushedEvent): void;
  end(): void;
} {
  const queue: AssistantMessageEvent[] = [];
  let ended = false;
  let wake = () => {};

  async function* events(): AsyncGenerator<AssistantMessageEvent, void> {
    while (queue.length > 0 || !ended) {
      if (queue.length > 0) yield* queue.splice(0);
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  }

  function end() {
    ended = true;
    wake();
  }

  function push(event: PushedEvent) {
    if (ended) return;
    if (event.type === "done") queue.push({ ...event, partial: event.message });
    else if (event.type === "error") queue.push({ ...event, partial: event.error });
    else queue.push(event);
    ended = event.type === "done" || event.type === "error";
    wake();
  }

  return { ...fromEvents({ api: "", provider: "", id: "" }, events()), push, end };
}
