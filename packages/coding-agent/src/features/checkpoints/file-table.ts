// The state of each file of a tree, as rows of bytes. With an object for each file, most of a checkpoint's time in a
// large repository would go into making, parsing and writing those objects.
import type { Stats } from "node:fs";
import type { Name } from "./work-tree.ts";

export interface FileState {
  mode: number;
  /** Its size, times and inode. */
  stamp: string;
  /** The content, or a link's target. Absent for a file that is too large or cannot be read. */
  blob?: string;
  /** The stamp cannot be relied on to show the next change. */
  fresh?: true;
}

export type FileStats = Pick<Stats, "mode" | "size" | "mtimeMs" | "ctimeMs" | "ino">;

/** What the file's stats were when its state was taken. */
export function statsIn({ mode, stamp }: FileState): FileStats {
  const [size = 0, mtimeMs = 0, ctimeMs = 0, ino = 0] = stamp.split(" ").map(Number);
  return { mode, size, mtimeMs, ctimeMs, ino };
}

/** Where each field begins in a row. The first five are 64-bit floats, the blob's id has 20 bytes, and a flag has one. */
const AT = { mode: 0, size: 8, mtimeMs: 16, ctimeMs: 24, ino: 32, blob: 40, hasBlob: 60, fresh: 61 };
const ROW_BYTES = 64;
/** A saved table is this line, the number of rows in 4 bytes, the rows, and the names with a NUL after each. */
const SIGNATURE = "pi file table 1\n";
const HEADER_BYTES = SIGNATURE.length + 4;

const viewOf = (bytes: Buffer) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export class FileTable {
  readonly #names: Name[];
  /** Where the row of each name begins. */
  readonly #offsets = new Map<Name, number>();
  #rows: Buffer;
  #view: DataView;

  constructor(names: Name[] = [], rows: Buffer = Buffer.alloc(0)) {
    this.#names = names;
    this.#rows = rows;
    this.#view = viewOf(rows);
    for (let row = 0; row < names.length; row++) this.#offsets.set(names[row] as Name, row * ROW_BYTES);
  }

  static from(entries: [Name, FileState][]): FileTable {
    const table = new FileTable();
    for (const [name, state] of entries) table.setState(name, state);
    return table;
  }

  static parse(bytes: Buffer): FileTable {
    if (bytes.toString("latin1", 0, SIGNATURE.length) !== SIGNATURE) throw new Error("the list of files is damaged");
    const count = bytes.readUInt32LE(SIGNATURE.length);
    const rowsEnd = HEADER_BYTES + count * ROW_BYTES;
    const names = bytes.toString("latin1", rowsEnd).split("\0").slice(0, -1);
    if (names.length !== count) throw new Error("the list of files is damaged");
    return new FileTable(names, bytes.subarray(HEADER_BYTES, rowsEnd));
  }

  serialize(): Buffer {
    const header = Buffer.alloc(HEADER_BYTES);
    header.write(SIGNATURE);
    header.writeUInt32LE(this.size, SIGNATURE.length);
    const names = Buffer.from([...this.#names, ""].join("\0"), "latin1");
    return Buffer.concat([header, this.#rows.subarray(0, this.size * ROW_BYTES), names]);
  }

  get size(): number {
    return this.#names.length;
  }

  names(): Name[] {
    return [...this.#names];
  }

  namesOtherThan(names: Name[]): Name[] {
    const isAmong = new Uint8Array(this.size);
    for (const name of names) {
      const at = this.#offsets.get(name);
      if (at !== undefined) isAmong[at / ROW_BYTES] = 1;
    }
    return this.#names.filter((_, row) => isAmong[row] === 0);
  }

  has(name: Name): boolean {
    return this.#offsets.has(name);
  }

  get(name: Name): FileState | undefined {
    const at = this.#offsets.get(name);
    if (at === undefined) return undefined;
    const stamp = [AT.size, AT.mtimeMs, AT.ctimeMs, AT.ino].map((field) => this.#number(at + field)).join(" ");
    const fresh = this.#rows[at + AT.fresh] === 1 || undefined;
    return { mode: this.#number(at + AT.mode), stamp, blob: this.#blob(at), fresh };
  }

  blobOf(name: Name): string | undefined {
    const at = this.#offsets.get(name);
    return at === undefined ? undefined : this.#blob(at);
  }

  statsOf(name: Name): FileStats | undefined {
    const at = this.#offsets.get(name);
    if (at === undefined) return undefined;
    return {
      mode: this.#number(at + AT.mode),
      size: this.#number(at + AT.size),
      mtimeMs: this.#number(at + AT.mtimeMs),
      ctimeMs: this.#number(at + AT.ctimeMs),
      ino: this.#number(at + AT.ino),
    };
  }

  sizes(): number[] {
    return this.#names.map((_, row) => this.#number(row * ROW_BYTES + AT.size));
  }

  blobs(): string[] {
    return this.#names.map((_, row) => this.#blob(row * ROW_BYTES)).filter((blob) => blob !== undefined);
  }

  inodes(): Map<Name, number> {
    return new Map(this.#names.map((name, row) => [name, this.#number(row * ROW_BYTES + AT.ino)]));
  }

  namesWithoutBlob(): Name[] {
    return this.#names.filter((_, row) => this.#rows[row * ROW_BYTES + AT.hasBlob] === 0);
  }

  /** Whether `stats` show that the file has not changed since its row was written. */
  isCurrent(name: Name, stats: FileStats): boolean {
    const at = this.#offsets.get(name);
    return (
      at !== undefined &&
      this.#rows[at + AT.fresh] === 0 &&
      this.#number(at + AT.mode) === stats.mode &&
      this.#number(at + AT.size) === stats.size &&
      this.#number(at + AT.mtimeMs) === stats.mtimeMs &&
      this.#number(at + AT.ctimeMs) === stats.ctimeMs &&
      this.#number(at + AT.ino) === stats.ino
    );
  }

  set(name: Name, stats: FileStats, blob: string | undefined, isFresh = false): void {
    const at = this.#offsets.get(name) ?? this.#addRow(name);
    this.#view.setFloat64(at + AT.mode, stats.mode, true);
    this.#view.setFloat64(at + AT.size, stats.size, true);
    this.#view.setFloat64(at + AT.mtimeMs, stats.mtimeMs, true);
    this.#view.setFloat64(at + AT.ctimeMs, stats.ctimeMs, true);
    this.#view.setFloat64(at + AT.ino, stats.ino, true);
    if (blob) this.#rows.write(blob, at + AT.blob, "hex");
    this.#rows[at + AT.hasBlob] = blob ? 1 : 0;
    this.#rows[at + AT.fresh] = isFresh ? 1 : 0;
  }

  setState(name: Name, state: FileState): void {
    this.set(name, statsIn(state), state.blob, state.fresh);
  }

  /** The last row takes the place of the deleted one. */
  delete(name: Name): boolean {
    const at = this.#offsets.get(name);
    if (at === undefined) return false;
    const lastAt = (this.size - 1) * ROW_BYTES;
    const lastName = this.#names[this.size - 1] as Name;
    this.#rows.copy(this.#rows, at, lastAt, lastAt + ROW_BYTES);
    this.#names[at / ROW_BYTES] = lastName;
    this.#offsets.set(lastName, at);
    this.#names.pop();
    return this.#offsets.delete(name);
  }

  #addRow(name: Name): number {
    const at = this.size * ROW_BYTES;
    if (at === this.#rows.length) {
      this.#rows = Buffer.concat([this.#rows], 2 * at + ROW_BYTES);
      this.#view = viewOf(this.#rows);
    }
    this.#names.push(name);
    this.#offsets.set(name, at);
    return at;
  }

  #number(at: number): number {
    return this.#view.getFloat64(at, true);
  }

  #blob(at: number): string | undefined {
    return this.#rows[at + AT.hasBlob] ? this.#rows.toString("hex", at + AT.blob, at + AT.hasBlob) : undefined;
  }
}
