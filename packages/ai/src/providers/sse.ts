// The SDKs' own decoders copy the rest of the buffer for each event, hide `[DONE]`, and print what they cannot parse.
import { ProviderError, serverError, streamError } from "../failure.ts";
import { isRecord, parseJson } from "../json.ts";
import { ReplyTooLongError } from "../reply-limits.ts";
import type { Chunk } from "../types.ts";

/** Stands for the `[DONE]` that ends a Chat Completions stream. */
const DONE = Symbol("done");

/** Each line costs memory of its own, however short it is. `ProgressWatch` limits an event's bytes. */
const MAX_EVENT_LINES = 100_000;
const MAX_STRAY_CHARS = 64 * 1024;

/** Turns one API's events into chunks. */
export interface Decoder<Event> {
  /** Nothing is read after a `finish` chunk. */
  read(event: Event): Iterable<Chunk>;
  /** Called when the events run out or `[DONE]` comes, unless a `finish` chunk came first. */
  end?(sawDone: boolean): Iterable<Chunk>;
  /** `[DONE]` is no part of this API, so one that a gateway adds does not end the reply. */
  ignoresDone?: true;
  /** Makes the events of a body that is one JSON document, and not a stream. */
  eventsOfWhole(body: unknown): object[] | undefined;
}

/**
 * The chunks of a server-sent event stream, in one batch for each piece that arrives.
 * An error, in any of the forms that servers give one, is thrown.
 */
export async function* decodeStream<Event>(
  bytes: AsyncIterable<Uint8Array>,
  decoder: Decoder<Event>,
): AsyncGenerator<Chunk[]> {
  let ending: "finish" | typeof DONE | undefined;

  function* chunksOf(events: Iterable<object | typeof DONE>): Generator<Chunk> {
    for (const event of events) {
      if (event !== DONE) {
        for (const chunk of decoder.read(event as Event)) {
          if (chunk.type === "finish") ending = "finish";
          yield chunk;
        }
      } else if (!decoder.ignoresDone) {
        ending = DONE;
      }
      if (ending) return;
    }
  }

  for await (const events of readEvents(bytes, decoder.eventsOfWhole)) {
    yield* asBatch(chunksOf(events));
    if (ending) break;
  }
  if (decoder.end && ending !== "finish") yield* asBatch(decoder.end(ending === DONE));
}

/** If making the chunks throws, those that were made come first, and then the error. */
function* asBatch(chunks: Iterable<Chunk>): Generator<Chunk[]> {
  const batch: Chunk[] = [];
  try {
    for (const chunk of chunks) batch.push(chunk);
  } finally {
    yield batch;
  }
}

/** The JSON objects that each piece completes. They are parsed as they are taken. */
async function* readEvents(
  bytes: AsyncIterable<Uint8Array>,
  eventsOfWhole: Decoder<unknown>["eventsOfWhole"],
): AsyncGenerator<Iterable<object | typeof DONE>> {
  let data = "";
  /** Lines that belong to no event: a web page, or an error or a whole reply in plain JSON. */
  let stray = "";
  let strayIsJson = false;
  let eventLines = 0;
  let events = 0;
  let isError = false;

  function* eventsIn(lines: string[]): Generator<object | typeof DONE> {
    for (const line of lines) {
      if (line.startsWith("data:")) {
        data += line.slice(5);
        eventLines++;
      } else if (line.startsWith("event:")) {
        isError = line.slice(6).trim() === "error";
      } else if (line.trim() && !/^(:|id:|retry:)/.test(line)) {
        if (!stray) strayIsJson = events === 0 && /^\s*[{[]/.test(line);
        stray += line;
        eventLines++;
      }
      if (stray.length > MAX_STRAY_CHARS && !strayIsJson) throw notAStream(stray);
      if (eventLines > MAX_EVENT_LINES) throw new ReplyTooLongError("100,000 lines in one event");
      if (line || !data) continue;
      const event = parseEvent(data.trim(), isError);
      if (stray) throwIfError(stray);
      data = "";
      strayIsJson = false;
      eventLines = 0;
      events++;
      if (event) yield event;
    }
  }

  for await (const lines of readLines(bytes)) yield eventsIn(lines);
  throwIfError(stray);
  if (events > 0 || !stray) return;
  const whole = eventsOfWhole(parseJson(stray));
  if (!whole) throw notAStream(stray);
  yield whole;
}

/** Gemini sends an error with no field name, and older llama.cpp under one of its own. */
function throwIfError(stray: string): void {
  const body = parseJson(stray.replace(/^error:(.*)/, '{"error":$1}'));
  const last = Array.isArray(body) ? body.at(-1) : body;
  if (isRecord(last) && last.error) throw streamError(last.error);
}

function parseEvent(data: string, isError: boolean): object | typeof DONE | undefined {
  if (data === "[DONE]") return DONE;
  const event = parseJson(data);
  if (event === undefined && /^[{[]/.test(data)) {
    throw new ProviderError(`The stream held a broken event: ${data.slice(0, 100)}`, { kind: "transient" });
  }
  if (isError && !isRecord(event)) throw streamError(data);
  if (!isRecord(event)) return undefined;
  if (isError || event.error || event.object === "error") throw streamError(event.error ?? event);
  return event;
}

/** The whole lines of each piece as it arrives, and a blank one at the end to close the last event. */
async function* readLines(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let rest = "";
  let afterCr = false;
  for await (const piece of bytes) {
    const decoded = decoder.decode(piece, { stream: true });
    const text: string = afterCr && decoded.startsWith("\n") ? decoded.slice(1) : decoded;
    afterCr = text.endsWith("\r");
    const lines = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield lines;
  }
  yield [rest, ""];
}

export function notAStream(body: string): ProviderError {
  const message = `The answer is not an event stream; check the base URL and the api. ${serverError(body.slice(0, MAX_STRAY_CHARS)).message}`;
  return new ProviderError(message, { kind: "invalid" });
}
