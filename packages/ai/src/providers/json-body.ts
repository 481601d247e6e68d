// Each request repeats the one before and adds a little. Writing all of its JSON again would be most of a turn's cost.

/** The last request's history, and the bytes of each item. A stale or foreign one costs time only, never correctness. */
let last: { item: unknown; bytes: Buffer }[] = [];

function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  const others = Object.keys(b);
  // An object with no keys of its own, such as a Date, may still have JSON of its own.
  if (keys.length !== others.length || "toJSON" in a || "toJSON" in b) return false;
  return keys.every((key, at) => key === others[at] && isSame(Reflect.get(a, key), Reflect.get(b, key)));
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
