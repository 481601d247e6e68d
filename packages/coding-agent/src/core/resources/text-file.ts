import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { codeOf, messageOf, UserError } from "../../errors.ts";

const MAX_BYTES = 1024 * 1024;
const NOT_TEXT = "its encoding is not known; save it as UTF-8";

/** What is at `path`, following links. Nothing also when a folder on the way is closed to us. */
export function kindOf(path: string): "file" | "folder" | "pipe" | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? "file" : stats?.isDirectory() ? "folder" : stats?.isFIFO() ? "pipe" : undefined;
  } catch {
    // A loop of links, a name that is too long, no permission: there is nothing to load.
    return undefined;
  }
}

/** The file `NAME.md` in the letter cases that people give it. The folder is not listed, since it may be huge. */
export function findMarkdown(folder: string, name: string): string | undefined {
  const lower = name.toLowerCase();
  return [name, name.charAt(0) + lower.slice(1), lower]
    .flatMap((stem) => [join(folder, `${stem}.md`), join(folder, `${stem}.MD`)])
    .find((path) => kindOf(path) === "file");
}

/** The text of a file, with line feeds for line ends. Throws a UserError that names the file and the cause. */
export function readTextFile(path: string, maxBytes = MAX_BYTES): string {
  try {
    if (!kindOf(path)) throw new Error("there is no such file");
    if (statSync(path).size > maxBytes) throw new Error(`it is over the limit of ${maxBytes / 2 ** 20} MB`);
    const bytes = readFileSync(path);
    const text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
    if (text.includes("\0")) throw new Error(NOT_TEXT);
    return text.replace(/\r\n?/g, "\n");
  } catch (error) {
    const cause = codeOf(error) === "ERR_ENCODING_INVALID_ENCODED_DATA" ? NOT_TEXT : messageOf(error);
    throw new UserError(`${path} cannot be read: ${cause}`);
  }
}
