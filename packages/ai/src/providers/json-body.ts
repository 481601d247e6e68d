// Each request repeats the one before and adds a little. Writing all of its JSON again would be most of a turn's cost.
import { isRecord } from "../json.ts";

/** The last request's history, and the bytes of each item. A stale or foreign one costs time only, never correctness. */
let last: { item: unknown; bytes: Buffer }[] = [];

/** It runs over the whole history on every turn, so it allocates nothing. The order of keys is no difference. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  if (!isRecord(a) || !isRecord(b) || a.toJSON || b.toJSON) return false;
  for (const key in a) if (!isSame(a[key], b[key])) return false;
  for (const key in b) if (!Object.hasOwn(a, key)) return false;
  return true;
}

/** The SDKs' request options for `body` as JSON, with its history first and written only where it is new. */
export function jsonBody<Body extends object>(body: Body, historyKey: keyof Body & string) {
  const { [historyKey]: history, ...rest } = body;
  if (!Array.isArray(history)) return { body };
  last = history.map((item, at) => {
    const known = last[at];
    if (known && isSame(known.item, item)) return known;
    return { item, bytes: Buffer.from(`${at > 0 ? "," : ""}${JSON.stringify(item) ?? "null"}`) };
  });
  const fields = JSON.stringify(rest).slice(1);
  const end = Buffer.from(fields === "}" ? "]}" : `],${fields}`);
  return {
    body: Buffer.concat([Buffer.from(`{"${historyKey}":[`), ...last.map(({ bytes }) => bytes), end]),
    headers: { "content-type": "application/json" },
  };
}
