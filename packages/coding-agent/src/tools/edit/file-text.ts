import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { Edit } from "../schemas.ts";

const NOT_ASCII = /[^\0-\x7f]/gu;

/** A file as a string that turns back into exactly the same bytes. */
export interface FileText {
  text: string;
  encoding: "utf-8" | "utf-16le" | "utf-16be" | "unknown";
  encode(text: string): Buffer;
}

export function decodeFile(bytes: Buffer): FileText {
  const marked = getBOMEncoding(bytes);
  if (marked === "utf-16le" || marked === "utf-16be") {
    const end = bytes.length - (bytes.length % 2);
    const ordered = (units: Buffer) => (marked === "utf-16be" ? units.swap16() : units);
    return {
      text: ordered(Buffer.from(bytes.subarray(2, end))).toString("utf16le"),
      encoding: marked,
      encode: (text) =>
        Buffer.concat([bytes.subarray(0, 2), ordered(Buffer.from(text, "utf16le")), bytes.subarray(end)]),
    };
  }
  const mark = bytes.subarray(0, marked ? 3 : 0);
  // Latin-1 gives every byte a character of its own, whatever the bytes really mean.
  const view = isUtf8(bytes) ? "utf8" : "latin1";
  return {
    text: bytes.toString(view, mark.length),
    encoding: view === "utf8" ? "utf-8" : "unknown",
    encode: (text) => Buffer.concat([mark, Buffer.from(text, view)]),
  };
}

const utf8Bytes = (text: string) => Buffer.from(text).toString("latin1");

/** An edit in the characters of `file.text`. Throws where the bytes of its new characters cannot be known. */
export function inFileEncoding({ oldText, newText }: Edit, file: FileText): Edit {
  if (!oldText.isWellFormed()) throw new Error("oldText has half of a surrogate pair. Copy whole characters.");
  if (file.encoding !== "unknown") return { oldText, newText: newText.toWellFormed() };
  const known = new Set(oldText.match(NOT_ASCII));
  const [sample] = known;
  // The file is UTF-8 here, and has a stray byte somewhere else.
  if (sample && file.text.includes(utf8Bytes(sample)))
    return { oldText: utf8Bytes(oldText), newText: utf8Bytes(newText) };
  const unknown = newText.match(NOT_ASCII)?.find((character) => !known.has(character) || character > "\xff");
  if (unknown === undefined) return { oldText, newText };
  throw new Error(
    `the file is not UTF-8, so the bytes for "${unknown}" in its encoding are unknown. Use ASCII or an escape, or convert the file with iconv.`,
  );
}
