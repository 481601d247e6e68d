// The SDKs' own decoders copy the rest of the buffer for each event, hide `[DONE]`, and print what they cannot parse.
import { ProviderError, serverError, streamError } from "../failure.ts";
import { isRecord, parseJson } from "../json.ts";

/** Stands for the `[DONE]` that ends a Chat Completions stream. */
export const DONE = Symbol("done");

/** Far above any real reply; it stops a server that never ends from filling the memory. */
const MAX_EVENT_CHARS = 128 * 1024 * 1024;
const MAX_STRAY_CHARS = 64 * 1024;

/** The JSON objects of a server-sent event stream. An error, in any of the forms that servers give one, is thrown. */
export async function* readEvents<Event>(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Event | typeof DONE> {
  let data = "";
  /** Lines that belong to no event: a web page, or an error in plain JSON. */
  let stray = "";
  let events = 0;
  let isError = false;
  for await (const lines of readLines(bytes)) {
    for (const line of lines) {
      if (line.startsWith("data:")) data += line.slice(5);
      else if (line.startsWith("event:")) isError = line.slice(6).trim() === "error";
      else if (line && !/^(:|id:|retry:)/.test(line)) stray += line;
      if (stray.length > MAX_STRAY_CHARS) throw notAStream(stray);
      if (data.length > MAX_EVENT_CHARS) throw tooLong();
      if (line || !data) continue;
      const event = parseEvent(data.trim(), isError);
      if (stray) throwIfError(stray);
      data = "";
      events++;
      if (event) yield event as Event | typeof DONE;
    }
  }
  throwIfError(stray);
  if (events === 0 && stray.trim()) throw notAStream(stray);
}

/** Gemini sends an error with no field name, and older llama.cpp under one of its own. */
function throwIfError(stray: string): void {
  const body = parseJson(stray.replace(/^error:(.*)/, '{"error":$1}'));
  if (isRecord(body) && body.error) throw streamError(body.error);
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
    if (rest.length > MAX_EVENT_CHARS) throw tooLong();
    yield lines;
  }
  yield [rest, ""];
}

export function notAStream(body: string): ProviderError {
  const message = `The answer is not an event stream; check the base URL and the api. ${serverError(body).message}`;
  return new ProviderError(message, { kind: "invalid" });
}

function tooLong(): ProviderError {
  return new ProviderError("The stream held an event of over 128 MB", { kind: "invalid" });
}
