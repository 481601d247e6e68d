import { abortable } from "./abortable.ts";
import { fromEvents } from "./event-stream.ts";
import { ProviderError } from "./failure.ts";
import { emptyMessage, failedEvent } from "./message.ts";
import type { AssistantMessage, AssistantMessageEvent, AssistantMessageEventStream, Model } from "./types.ts";

const reliable = new WeakSet<AssistantMessageEventStream>();

/** For a stream that never throws, and always ends with `done` or `error`. It needs no guard around each event. */
export function markReliable(stream: AssistantMessageEventStream): AssistantMessageEventStream {
  reliable.add(stream);
  return stream;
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
