import { statSync } from "node:fs";
import { basename } from "node:path";
import { codeOf, messageOf, UserError } from "../errors.ts";
import { CURRENT_SESSION_VERSION, type SessionEntry, type SessionHeader } from "./entries.ts";
import { readLines } from "./lines.ts";
import { type Fields, fillIn, isEntry, isHeader, parseRecord, upgrade } from "./parse.ts";
import { wholeMessagesIn } from "./quick-check.ts";

const FIRST_READ_BYTES = 256 * 1024;
const HEADER_SEARCH_BYTES = 1024 * 1024;
/** Up to this size, parsing every line takes no time that anyone would notice. */
const MAX_PARSED_IN_SKIM_BYTES = 8 * 1024 * 1024;
const MAX_LINES_NAMED = 5;
const LINK = /"id":\s*"([^"]+)",\s*"parentId":\s*(?:null|"([^"]+)")/;

/** The header of a file, unless its first line is something else. */
export function readHeader(path: string): SessionHeader | undefined {
  for (const { bytes } of readLines(path)) {
    const line = bytes.toString();
    if (!line.trim()) continue;
    const record = parseRecord(line);
    return isHeader(record) ? record : undefined;
  }
  return undefined;
}

/** The id that a file's name, `<time>_<id>.jsonl`, gives. */
export const idInName = (path: string): string => basename(path, ".jsonl").replace(/^[\dT-]+Z_/, "");

/** A record that another program keeps in the file. */
function isOutsideTree(record: Fields): boolean {
  return record.type !== "message" && !("id" in record) && !("parentId" in record);
}

/** Reads a session file from its end backwards, so that resuming need not parse what a compaction replaced. */
export class SessionReader {
  readonly header: SessionHeader;
  /** The version on disk. The header and the entries are given in the current one. */
  readonly version: number;
  readonly warnings: string[] = [];
  /** The parents of damaged entries, where that much of the line could be read. */
  readonly lostParents = new Map<string, string | null>();
  private readonly size: number;
  private unread: number;
  private skimmed?: SessionEntry[];
  /** A line may be read twice, and gets one warning. */
  private readonly damagedOffsets = new Set<number>();

  /** `cwd` stands in when the header does not give one. */
  constructor(
    readonly path: string,
    cwd = process.cwd(),
  ) {
    const stats = this.reading(() => statSync(path));
    this.size = stats.size;
    this.unread = stats.size;
    const found = this.reading(() => readHeader(path) ?? this.replaceHeader(cwd, stats.mtime));
    this.version = found.version ?? 1;
    if (this.version > CURRENT_SESSION_VERSION) {
      throw new UserError(`${path} is a version ${this.version} session, which this pi cannot read. Use a newer one.`);
    }
    this.header = { ...found, version: CURRENT_SESSION_VERSION, cwd: typeof found.cwd === "string" ? found.cwd : cwd };
  }

  get done(): boolean {
    return this.unread === 0;
  }

  /** The entries just before those given so far, in file order. Each call doubles what has been read. */
  readOlder(): SessionEntry[] {
    const wanted = this.version < CURRENT_SESSION_VERSION ? Infinity : this.size - this.unread || FIRST_READ_BYTES;
    const from = Math.max(0, this.unread - wanted);
    const entries = this.reading(() => this.parse(from, this.unread));
    this.unread = from;
    return entries;
  }

  /** The entries other than messages in the part not read yet. The first call also warns of the damage there. */
  skim(): SessionEntry[] {
    if (this.done) return [];
    this.skimmed ??= this.reading(() => this.parse(0, this.unread, { withMessages: false }));
    return this.skimmed;
  }

  private parse(from: number, to: number, { withMessages = true } = {}): SessionEntry[] {
    const checksQuickly = !withMessages && to - from > MAX_PARSED_IN_SKIM_BYTES;
    const entries: SessionEntry[] = [];
    const damaged: number[] = [];
    let index = -1;
    for (const { bytes, offset } of readLines(this.path, from, to, checksQuickly ? wholeMessagesIn : undefined)) {
      const line = bytes.toString();
      if (!line.trim()) continue;
      index++;
      const record = parseRecord(line);
      if (record?.type === "session") {
        // Version 1 counts places from the header, whatever has been put in front of it.
        if (entries.length === 0) index = 0;
        continue;
      }
      if (record && this.version < CURRENT_SESSION_VERSION) upgrade(record, this.version, index);
      if (record && isOutsideTree(record)) continue;
      if (record && isEntry(record)) {
        if (record.type === "message" && !withMessages) continue;
        if (record.type === "message") fillIn(record.message);
        entries.push(record);
        continue;
      }
      if (!this.damagedOffsets.has(offset)) damaged.push(offset);
      this.damagedOffsets.add(offset);
      const [, id, parentId] = LINK.exec(line.slice(0, 300)) ?? [];
      if (id) this.lostParents.set(id, parentId ?? null);
    }
    if (damaged.length > 0) this.warn(damaged);
    return entries;
  }

  private warn(offsets: number[]): void {
    const named = offsets.slice(0, MAX_LINES_NAMED);
    const numbers: number[] = [];
    let number = 0;
    for (const { offset } of readLines(this.path, 0, Math.max(...named) + 1)) {
      number++;
      if (named.includes(offset)) numbers.push(number);
    }
    const more = offsets.length > named.length ? ` and ${offsets.length - named.length} more` : "";
    const lines = offsets.length === 1 ? `line ${numbers[0]}` : `lines ${numbers.join(", ")}${more}`;
    this.warnings.push(`${this.path}: skipped damaged ${lines}. The rest of the session is intact.`);
  }

  /** A file without a header is still a session if messages follow. */
  private replaceHeader(cwd: string, modified: Date): SessionHeader {
    for (const { bytes, offset } of readLines(this.path, 0, HEADER_SEARCH_BYTES)) {
      if (offset === 0 && bytes[0] === 0xff && bytes[1] === 0xfe) {
        throw new UserError(`${this.path} is saved as UTF-16. Save it as UTF-8 and try again.`);
      }
      const record = parseRecord(bytes.toString());
      if (isHeader(record)) return record;
      if (record?.type !== "message" || !record.message) continue;
      const version = "id" in record ? CURRENT_SESSION_VERSION : 1;
      return { type: "session", version, id: idInName(this.path), timestamp: modified.toISOString(), cwd };
    }
    throw new UserError(`${this.path} is not a session file: it has no header and no messages. Check the path.`);
  }

  private reading<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (error instanceof UserError) throw error;
      const cause = codeOf(error) === "ENOENT" ? "there is no such file. Check the path." : messageOf(error);
      throw new UserError(`Cannot read the session ${this.path}: ${cause}`);
    }
  }
}
