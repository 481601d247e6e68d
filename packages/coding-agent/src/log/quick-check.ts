// Tells a sound message line from one that needs parsing, in a fraction of the time that parsing takes.
import type { LineTest } from "./lines.ts";

const HEAD_BYTES = 256;
const CLOSING_BRACE = 0x7d;
/** The end of the key `parentId`. The search for it is quick because its first letter is rare. */
const ID_KEY = Buffer.from('Id":');

const FIELDS = String.raw`(?:"(?:id|parentId|timestamp)":(?:"[\w:.+-]*"|null),){0,3}`;
/** It ends with a quote, or where the head is cut off. */
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?$)`;
const BETWEEN_STRINGS = String.raw`[\d,:{}[\] .+-]*`;
const ONLY_TOKENS = `(?:(?:${STRING}|null|true|false)${BETWEEN_STRINGS})*$`;
/** How pi begins a message line, and then nothing but JSON's tokens. A line that begins in another way is parsed. */
const HEAD = new RegExp(String.raw`\{${FIELDS}"type":"message",${FIELDS}"message":\{(?=${ONLY_TOKENS})`, "y");

/**
 * The test fails for a line that is cut short, has zeroed bytes, begins with something else or runs into the next entry,
 * which is what crashes and full disks leave. A stray character deep inside a long message is not found.
 */
export function wholeMessagesIn(block: Buffer): LineTest {
  const hasZeros = block.includes(0);
  return (start, end) => {
    if (hasZeros || block[end - 1] !== CLOSING_BRACE || block[end - 2] !== CLOSING_BRACE) return false;
    HEAD.lastIndex = 0;
    if (!HEAD.test(block.toString("latin1", start, Math.min(end, start + HEAD_BYTES)))) return false;
    return !hasParentId(block, start + HEAD.lastIndex, end);
  };
}

function hasParentId(block: Buffer, start: number, end: number): boolean {
  for (let at = block.indexOf(ID_KEY, start); at !== -1 && at < end; at = block.indexOf(ID_KEY, at + 1)) {
    if (block.toString("latin1", at - "parent".length, at) === "parent") return true;
  }
  return false;
}
