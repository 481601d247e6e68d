// Each request repeats the one before and adds a little. Writing all of its JSON again would be most of a turn's cost.
import { isRecord } from "../json.ts";

/** The last request. A stale or foreign one costs time only, never correctness. */
let last = {
  bytes: Buffer.alloc(0),
  /** Where its history starts in `bytes`. */
  start: 0,
  /** A copy of each item, and how many bytes the history has up to its end. */
  items: [] as { copy: unknown; end: number }[],
};

const isPlain = (value: object) => Object.getPrototypeOf(value) === Object.prototype && !("toJSON" in value);

/** The caller may change an item in place. Strings are shared, which makes them quick to compare. */
function copyOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyOf);
  if (!isRecord(value)) return value;
  // What is written in a way of its own gets a copy that equals nothing.
  if (!isPlain(value)) return Number.NaN;
  const copy = { ...value };
  for (const key in copy) copy[key] = copyOf(copy[key]);
  return copy;
}

/** It runs over the whole history on every turn, so it allocates nothing. The order of keys is no difference. */
function isSame(copy: unknown, value: unknown): boolean {
  if (copy === value) return true;
  if (Array.isArray(copy)) {
    if (!Array.isArray(value) || copy.length !== value.length) return false;
    for (let at = 0; at < copy.length; at++) if (!isSame(copy[at], value[at])) return false;
    return true;
  }
  if (!isRecord(copy) || !isRecord(value) || !isPlain(value)) return false;
  for (const key in copy) if (!isSame(copy[key], value[key])) return false;
  for (const key in value) if (!Object.hasOwn(copy, key)) return false;
  return true;
}

/** The SDKs' request options for `body` as JSON, with its history first and written only from where it is new. */
export function jsonBody<Body extends object>(body: Body, historyKey: keyof Body & string) {
  const { [historyKey]: history, ...rest } = body;
  if (!Array.isArray(history)) return { body };
  const changed = last.items.findIndex(({ copy }, at) => at >= history.length || !isSame(copy, history[at]));
  const items = last.items.slice(0, changed === -1 ? undefined : changed);
  let end = items.at(-1)?.end ?? 0;

  const head = Buffer.from(`{"${historyKey}":[`);
  const pieces = [head, last.bytes.subarray(last.start, last.start + end)];
  for (const item of history.slice(items.length)) {
    const bytes = Buffer.from(`${end > 0 ? "," : ""}${JSON.stringify(item) ?? "null"}`);
    end += bytes.length;
    pieces.push(bytes);
    items.push({ copy: copyOf(item), end });
  }
  const fields = JSON.stringify(rest).slice(1);
  pieces.push(Buffer.from(fields === "}" ? "]}" : `],${fields}`));
  last = { bytes: Buffer.concat(pieces), start: head.length, items };
  return { body: last.bytes, headers: { "content-type": "application/json" } };
}
