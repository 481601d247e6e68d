import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { UserError } from "../../errors.ts";

/** Formats that people hand over by mistake, by their first bytes. */
const FORMATS = {
  "%PDF-": "a PDF document",
  "PK\x03\x04": "a ZIP archive or Office document",
  "\x1f\x8b": "gzip data",
  "\x7fELF": "a compiled program",
  "SQLite format 3\0": "an SQLite database",
};

/** Text may hold a few bytes that are none, as logs and old source files do. More than this share is something else. */
const MAX_STRAY_SHARE = 0.01;
/** A short excerpt is judged as if this much of the text around it came with it. */
const JUDGED_BYTES = 4096;
/** In bytes read as Latin-1: a UTF-8 character outside ASCII, or else a stray byte. */
const CHARACTER_OR_STRAY =
  /(?:[\xc2-\xdf]|(?!\xe0[\x80-\x9f]|\xed[\xa0-\xbf])[\xe0-\xef][\x80-\xbf]|(?!\xf0[\x80-\x8f]|\xf4[\x90-\xbf])[\xf0-\xf4][\x80-\xbf]{2})[\x80-\xbf]|([\0\x80-\xff])/g;

const binary = (name: string) =>
  new UserError(
    `${name} is binary: it has NUL bytes. If it is UTF-16 text without a byte-order mark, convert it with \`iconv -f UTF-16LE -t UTF-8\`.`,
  );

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
    const zeros = first.toString("latin1", 0, JUDGED_BYTES).split("\0").length - 1;
    if (zeros > JUDGED_BYTES * MAX_STRAY_SHARE) throw binary(name);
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

interface Text {
  text: string;
  /** Says so, if stray bytes are shown as escapes. */
  notice?: string;
}

/** Whole UTF-8 characters, out of `size` bytes in all, as text; or an error that says what they are instead. */
export function toText(bytes: Buffer, name: string, size = bytes.length): Text {
  if (isUtf8(bytes) && !bytes.includes(0)) return { text: bytes.toString() };
  const strays: string[] = [];
  const allowed = Math.max(bytes.length, Math.min(size, JUDGED_BYTES)) * MAX_STRAY_SHARE;
  const escaped = bytes.toString("latin1").replace(CHARACTER_OR_STRAY, (character, stray?: string) => {
    if (stray === undefined) return character;
    const shown = `\\x${Buffer.from(stray, "latin1").toString("hex").toUpperCase()}`;
    if (strays.push(shown) <= allowed) return shown;
    if (bytes.includes(0)) throw binary(name);
    throw new UserError(
      `${name} is not UTF-8 text: it is in another encoding, or binary. Pass it through iconv, as in \`iconv -f WINDOWS-1252 -t UTF-8\`.`,
    );
  });
  return {
    text: Buffer.from(escaped, "latin1").toString(),
    notice: `${name} has bytes that are not UTF-8 text. They are shown as escapes, such as ${strays[0]}.`,
  };
}
