import { abortable } from "./abortable.ts";
import { ProviderError } from "./failure.ts";
import { emptyMessage, failedEvent } from "./message.ts";
import type { AssistantMessage, AssistantMessageEvent, AssistantMessageEventStream, Model } from "./types.ts";

type Step = IteratorResult<AssistantMessageEvent, void>;

/** Our own streams, which never throw and always end with `done` or `error`. They need no guard around each event. */
const reliable = new WeakSet<AssistantMessageEventStream>();

function markReliable(stream: AssistantMessageEventStream): AssistantMessageEventStream {
  reliable.add(stream);
  return stream;
}

/**
 * Adds `result()` to a generator of events. Nothing runs until an event is asked for, so a slow reader slows the
 * server down, and one that leaves early ends the request. `events` must not throw, and must end with `done` or `error`.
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

  return markReliable({
    result: () => (result ??= drain()),
    [Symbol.asyncIterator]: () => ({
      next: () => (read < backlog.length && backlog[read++]) || pull(),
      return: async () => (result ? { done: true, value: undefined } : events.return()),
    }),
  });
}

/**
 * A stream that needs asynchronous set-up, such as an import or a token. If `load` rejects, or its stream throws or
 * stops short, that is an `error` event; an error's own `failure` property decides its kind.
 */
export function lazyStream(
  model: Model,
  load: () => Promise<AssistantMessageEventStream>,
  signal?: AbortSignal,
): AssistantMessageEventStream {
  let opening: Promise<AssistantMessageEventStream> | undefined;

  async function loadUnlessAborted(): Promise<AssistantMessageEventStream> {
    signal?.throwIfAborted();
    return abortable(load(), signal);
  }

  async function openReliable(): Promise<AssistantMessageEventStream> {
    const loading = loadUnlessAborted();
    // The guard reports a failure to load.
    const stream = await loading.catch(() => undefined);
    return stream && reliable.has(stream) ? stream : fromEvents(model, guard(model, loading, signal));
  }

  const open = () => (opening ??= openReliable());

  function iterate(): AsyncIterator<AssistantMessageEvent> {
    let inner: AsyncIterator<AssistantMessageEvent> | undefined;
    const connect = async () => {
      const stream = await open();
      inner ??= stream[Symbol.asyncIterator]();
      return inner;
    };
    return {
      next: () => inner?.next() ?? connect().then((events) => events.next()),
      async return() {
        // A reader that leaves before the first event must not start the request.
        opening ??= Promise.resolve(fromEvents(model, noEvents()));
        return (await connect()).return?.() ?? { done: true, value: undefined };
      },
    };
  }

  return markReliable({ result: () => open().then((stream) => stream.result()), [Symbol.asyncIterator]: iterate });
}

async function* noEvents(): AsyncGenerator<AssistantMessageEvent, void> {}

/** Passes on the events of a stream that may break its contract, and ends with an `error` event if it does. */
async function* guard(
  model: Model,
  loading: Promise<AssistantMessageEventStream>,
  signal?: AbortSignal,
): AsyncGenerator<AssistantMessageEvent, void> {
  let partial: AssistantMessage | undefined;
  try {
    for await (const event of await loading) {
      partial = event.partial;
      yield event;
      if (event.type === "done" || event.type === "error") return;
    }
    throw new ProviderError("The stream ended before the reply was complete", { kind: "transient" });
  } catch (error) {
    if (!partial) {
      partial = emptyMessage(model);
      yield { type: "start", partial };
    }
    yield failedEvent(partial, error, { signal });
  }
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

  // This new object is not marked as reliable, since its owner may end it early.
  return { ...fromEvents({ api: "", provider: "", id: "" }, events()), push, end };
}
