import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { UserError } from "../../errors.ts";
import { LINE_FEED } from "../../text/truncate.ts";

/** Formats that people hand over by mistake, by their first bytes. */
const FORMATS = {
  "%PDF-": "a PDF document",
  "PK\x03\x04": "a ZIP archive or Office document",
  "\x1f\x8b": "gzip data",
  "\x7fELF": "a compiled program",
  "SQLite format 3\0": "an SQLite database",
};

/** Bytes as UTF-8 without a byte-order mark. The first chunk must hold the whole mark. `name` is for errors. */
export async function* asUtf8(chunks: AsyncIterable<Buffer>, name: string): AsyncGenerator<Buffer> {
  let convert: ((chunk?: Buffer) => Buffer) | undefined;
  for await (const chunk of chunks) {
    if (convert) {
      yield convert(chunk);
      continue;
    }
    const start = chunk.toString("latin1", 0, 16);
    const format = Object.entries(FORMATS).find(([signature]) => start.startsWith(signature))?.[1];
    if (format) throw new UserError(`${name} is ${format}: binary data, not text. Convert it to text first.`);
    const encoding = getBOMEncoding(chunk);
    convert = encoding && encoding !== "utf-8" ? transcoder(encoding, name) : (same = Buffer.alloc(0)) => same;
    const first = convert(encoding === "utf-8" ? chunk.subarray(3) : chunk);
    refuseBinary(first.subarray(0, 4096), name);
    yield first;
  }
  if (convert) yield convert();
}

function transcoder(encoding: string, name: string): (chunk?: Buffer) => Buffer {
  const decoder = new TextDecoder(encoding, { fatal: true });
  return (chunk) => {
    try {
      return Buffer.from(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch (cause) {
      throw new UserError(`${name} starts as UTF-16 text but is not valid UTF-16. Convert it to UTF-8.`, { cause });
    }
  };
}

function refuseBinary(bytes: Buffer, name: string): void {
  if (!bytes.includes(0)) return;
  throw new UserError(
    `${name} is binary: it has NUL bytes. If it is UTF-16 text without a byte-order mark, convert it with \`iconv -f UTF-16LE -t UTF-8\`.`,
  );
}

/** The text of whole UTF-8 characters that start on line `firstLine`, or an error that says what they are instead. */
export function toText(bytes: Buffer, name: string, firstLine = 1): string {
  refuseBinary(bytes, name);
  if (isUtf8(bytes)) return bytes.toString();
  let line = firstLine;
  for (let start = 0; ; line++) {
    const end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
    if (!isUtf8(bytes.subarray(start, end))) break;
    start = end;
  }
  throw new UserError(
    `${name} is not UTF-8 text (line ${line}): it is in another encoding, or binary. Pass it through iconv, as in \`iconv -f WINDOWS-1252 -t UTF-8\`.`,
  );
}
