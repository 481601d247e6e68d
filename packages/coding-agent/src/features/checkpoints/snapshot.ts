// Takes the state of a set of files at one moment, and stores their content.

import { constants, readFileSync, readlinkSync, type Stats } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { codeOf, UserError } from "../../errors.ts";
import { uptimeMs } from "../../host/clock.ts";
import { formatBytes } from "../../text/format.ts";
import { type FileState, type FileStats, FileTable } from "./file-table.ts";
import type { Objects } from "./objects.ts";
import type { Name, WorkTree } from "./work-tree.ts";

export type { FileState };

export const MAX_FILES = 200_000;
export const MAX_FILE_BYTES = 50 * 1024 * 1024;
const MAX_TREE_BYTES = 2 * 1024 * 1024 * 1024;
/** A file changed this lately could change again with no change in its stamp. */
const SETTLE_MS = 100;
/** The same, on a file system whose times are whole seconds. */
const COARSE_SETTLE_MS = 2000;
/** Keys, signals and git's output get their turn this often. */
const PAUSE_EVERY_FILES = 500;
const PAUSE_EVERY_MS = 20;

/** A missing side means that there was no such file. */
export interface Change {
  name: Name;
  before?: FileState;
  after?: FileState;
}

const isDenied = (error: unknown) => codeOf(error) === "EACCES" || codeOf(error) === "EPERM";

export const isLink = ({ mode }: Pick<FileState, "mode">): boolean => (mode & constants.S_IFMT) === constants.S_IFLNK;

export function isSame(a: FileState | undefined, b: FileState | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.mode !== b.mode) return false;
  return a.blob && b.blob ? a.blob === b.blob : a.stamp === b.stamp;
}

/** Whether a file is one that pi itself writes. */
export type Skip = (name: Name, stats: Stats) => boolean;

/** What git's index says of a file. It has only the low 32 bits of the inode. */
export interface KnownFile extends Omit<FileStats, "mode"> {
  name: Name;
  blob: string;
  /** The stamp does not prove that the file has this content. */
  isRacy: boolean;
}

function isUnchanged(known: KnownFile, { size, mtimeMs, ctimeMs, ino }: FileStats): boolean {
  if (known.isRacy || known.ino !== ino % 2 ** 32) return false;
  return known.size === size && known.mtimeMs === mtimeMs && known.ctimeMs === ctimeMs;
}

export interface ScanOptions {
  skip?: Skip;
  /** Called for each name that lies in a folder which cannot be entered. */
  onDenied?(name: Name): void;
  /** Called before the row of a file is written or deleted. */
  beforeChange?(name: Name): void;
  signal?: AbortSignal;
}

/** Stores the files and links among `names`. Folders, pipes, sockets and what does not exist are left out. */
export async function capture(tree: WorkTree, objects: Objects, names: Name[], skip?: Skip): Promise<FileTable> {
  const table = new FileTable();
  const scan = new Scan(table, tree, { skip });
  await scan.look(names);
  await scan.store(objects);
  return table;
}

/** Brings a table up to date in two steps: `look` finds the files whose stamp has changed, and `store` reads them. */
export class Scan {
  /** The files that have yet to be read. Their rows still name the old blob. */
  readonly unread = new Set<Name>();
  private readonly folders = new Map<Name, boolean>();
  private readonly began = Date.now();

  constructor(
    private readonly table: FileTable,
    private readonly tree: WorkTree,
    private readonly options: ScanOptions,
  ) {}

  async look(names: Name[]): Promise<void> {
    if (names.length > MAX_FILES) throw this.tooLarge(`${MAX_FILES} files`);
    for (let first = 0; first < names.length; first += PAUSE_EVERY_FILES) {
      await setImmediate(undefined, { signal: this.options.signal });
      for (const name of names.slice(first, first + PAUSE_EVERY_FILES)) this.lookAt(name);
    }
  }

  forget(name: Name): void {
    if (!this.table.has(name)) return;
    this.options.beforeChange?.(name);
    this.table.delete(name);
    this.unread.delete(name);
  }

  /** The store must hold this blob. It spares reading the file, or writing a copy where only the stamp differs. */
  learn(file: KnownFile): void {
    const { name, blob } = file;
    const stats = this.table.statsOf(name);
    if (!stats || !this.unread.has(name) || stats.size > MAX_FILE_BYTES) return;
    if (isUnchanged(file, stats)) this.settle(name, stats, blob);
    else this.table.set(name, stats, blob, true);
  }

  async store(objects: Objects): Promise<void> {
    const { table, tree } = this;
    if (table.size > MAX_FILES) throw this.tooLarge(`${MAX_FILES} files`);
    const bytes = table.sizes().reduce((sum, size) => (size > MAX_FILE_BYTES ? sum : sum + size), 0);
    if (bytes > MAX_TREE_BYTES) throw this.tooLarge(formatBytes(MAX_TREE_BYTES));

    let pausedAt = uptimeMs();
    for (const name of this.unread) {
      const stats = table.statsOf(name) as FileStats;
      const content = readContent(tree.path(name), stats);
      if (content === "gone") this.forget(name);
      else this.settle(name, stats, content && objects.write(content, table.blobOf(name)));
      if (uptimeMs() - pausedAt < PAUSE_EVERY_MS) continue;
      await setImmediate(undefined, { signal: this.options.signal });
      pausedAt = uptimeMs();
    }
  }

  private lookAt(name: Name): void {
    const stats = this.stat(name);
    if (!stats) {
      this.forget(name);
    } else if (!this.table.isCurrent(name, stats)) {
      this.options.beforeChange?.(name);
      this.table.set(name, stats, this.table.blobOf(name), true);
      this.unread.add(name);
    }
  }

  private settle(name: Name, stats: FileStats, blob: string | undefined): void {
    const settleMs = stats.ctimeMs % 1000 === 0 ? COARSE_SETTLE_MS : SETTLE_MS;
    this.table.set(name, stats, blob, stats.ctimeMs > this.began - settleMs);
    this.unread.delete(name);
  }

  private stat(name: Name): Stats | undefined {
    try {
      const stats = this.tree.stat(name, this.folders);
      const hasContent = stats && (stats.isFile() || stats.isSymbolicLink());
      return hasContent && !this.options.skip?.(name, stats) ? stats : undefined;
    } catch (error) {
      if (!isDenied(error)) throw error;
      this.options.onDenied?.(name);
      return undefined;
    }
  }

  private tooLarge(limit: string): UserError {
    return new UserError(`${this.tree.root} has over ${limit} that git does not ignore`);
  }
}

function readContent(path: Buffer, stats: FileStats): Buffer | "gone" | undefined {
  try {
    if (isLink(stats)) return readlinkSync(path, "buffer");
    return stats.size > MAX_FILE_BYTES ? undefined : readFileSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return "gone";
    if (isDenied(error)) return undefined;
    throw error;
  }
}
