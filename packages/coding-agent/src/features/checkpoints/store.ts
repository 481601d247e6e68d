// One git directory for each work tree, under the agent folder: blobs, a file for each checkpoint, and a stat cache.

import fs from "node:fs";
import { dirname, join } from "node:path";
import { attempt, UserError } from "../../errors.ts";
import { type Lock, type LockHolder, tryLock, withLock } from "../../host/lock.ts";
import { FileTable } from "./file-table.ts";
import type { UnsavedEntry } from "./inventory.ts";
import { storeFolder } from "./location.ts";
import type { Loss, Move } from "./moves.ts";
import { Objects } from "./objects.ts";
import { Packs } from "./packs.ts";
import type { Change, FileState } from "./snapshot.ts";
import type { Name, WorkTree } from "./work-tree.ts";

const MAX_CHECKPOINTS = 50;
const MAX_HISTORY_BYTES = 512 * 1024 * 1024;
const DAY_MS = 24 * 3_600_000;
const MAX_AGE_MS = 30 * DAY_MS;

/** The tree before a prompt. Here and below, what earlier versions did not store is optional. */
export interface Start {
  /** Only earlier versions stored the files here. `Store.filesAtStart` reads both forms. */
  files?: [Name, FileState][];
  /** The places that were passed over. */
  ignored: Name[];
  /** The files that a tool changed by name. They are covered even if git ignores them. */
  named?: Name[];
  /** Only the `named` files are covered, since nothing that ran could change another. */
  isPartial?: boolean;
  unsaved?: UnsavedEntry[];
  /** The inode of each folder. */
  folders?: [Name, number][];
}

/** How the tree at one time differs from the tree at another. */
export interface Difference {
  changes: Change[];
  moves?: Move[];
  losses?: Loss[];
  /** The new names of renamed folders. Undo removes one when it has emptied it. */
  renamedFolders?: Name[];
}

/** What one prompt, or one undo, did to the files. */
export interface Checkpoint extends Difference {
  /** Sorts by age. */
  id: string;
  time: number;
  label: string;
  sessionId?: string;
  isUndo?: boolean;
  /** On an undo or a redo: the id of the prompt's checkpoint that it goes back to. */
  origin?: string;
  /** The commit that was checked out when it began, or "" if there was none yet. */
  head?: string;
  /** In place of `changes` while the prompt runs, and for good if it was killed. */
  start?: Start;
  /** On an undo that refused files or was cut short: the checkpoint that it has yet to finish with. */
  unfinished?: string;
}

export function newCheckpoint(label: string, sessionId?: string): Checkpoint {
  const time = Date.now();
  const id = `${time}-${Math.random().toString(36).slice(2, 8)}`;
  return { id, time, label, sessionId, isUndo: false, changes: [] };
}

function readJson<T>(path: string): T | undefined {
  // Missing, or damaged by a crash: that costs one checkpoint or one cache, not the store.
  return attempt(() => JSON.parse(fs.readFileSync(path, "utf8")));
}

function writeWhole(path: string, content: string | Buffer): void {
  fs.writeFileSync(`${path}.tmp`, content);
  fs.renameSync(`${path}.tmp`, path);
}

const writeJson = (path: string, value: unknown) => writeWhole(path, JSON.stringify(value));
const readTable = (path: string) => attempt(() => FileTable.parse(fs.readFileSync(path)));

export class Store {
  readonly gitDir: string;
  readonly objects: Objects;
  readonly packs: Packs;
  private readonly cachePath: string;

  constructor(
    readonly tree: WorkTree,
    agentDir: string,
  ) {
    this.gitDir = storeFolder(tree.root, agentDir);
    this.objects = new Objects(join(this.gitDir, "objects"));
    this.packs = new Packs(this.gitDir, this.objects);
    this.cachePath = join(this.gitDir, "stat-cache");
  }

  /** Everything that writes to the store goes through here, one process at a time. */
  use<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const prepared = () => {
      for (const name of ["objects", "refs", "log"]) {
        fs.mkdirSync(join(this.gitDir, name), { recursive: true, mode: 0o700 });
      }
      fs.writeFileSync(join(this.gitDir, "HEAD"), "ref: refs/heads/none\n");
      writeJson(join(this.gitDir, "root.json"), this.tree.root);
      this.dropCacheOfEarlierVersion();
      return work();
    };
    return withLock(this.gitDir, prepared, signal);
  }

  /** The files as the last prompt left them. The store holds every blob that this names. */
  cached(): FileTable {
    return readTable(this.cachePath) ?? new FileTable();
  }

  dropCache(): void {
    fs.rmSync(this.cachePath, { force: true });
  }

  has(checkpoint: Checkpoint): boolean {
    return fs.existsSync(this.pathOf(checkpoint));
  }

  /** The newest first. */
  list(): Checkpoint[] {
    const log = join(this.gitDir, "log");
    const names = fs.existsSync(log) ? fs.readdirSync(log).filter((name) => /^\d.*\.json$/.test(name)) : [];
    return names
      .sort()
      .reverse()
      .flatMap((name) => readJson<Checkpoint>(join(log, name)) ?? []);
  }

  /** `files` goes with a checkpoint that has a `start`. */
  save(checkpoint: Checkpoint, files?: FileTable): void {
    if (files) writeWhole(this.tablePathOf(checkpoint), files.serialize());
    writeJson(this.pathOf(checkpoint), checkpoint);
    if (!checkpoint.start) fs.rmSync(this.tablePathOf(checkpoint), { force: true });
  }

  remove(checkpoint: Checkpoint): void {
    for (const path of [this.pathOf(checkpoint), this.tablePathOf(checkpoint)]) fs.rmSync(path, { force: true });
  }

  filesAtStart(checkpoint: Checkpoint): FileTable {
    const inline = checkpoint.start?.files;
    const files = inline ? FileTable.from(inline) : readTable(this.tablePathOf(checkpoint));
    if (files) return files;
    throw new UserError(`The list of files for "${checkpoint.label}" is missing or damaged, so it cannot be used.`);
  }

  /** A running prompt holds its checkpoint, which tells it from one that was killed. */
  hold(checkpoint: Checkpoint): Lock | LockHolder {
    return tryLock(this.pathOf(checkpoint));
  }

  /** The process that is still running this checkpoint's prompt, if one is. */
  runner(checkpoint: Checkpoint): string | undefined {
    const lock = checkpoint.start && this.hold(checkpoint);
    if (lock && "heldBy" in lock) return lock.heldBy;
    lock?.release();
    return undefined;
  }

  /**
   * Drops the checkpoints past the bounds, except the newest, and then every blob that nothing names.
   * `current` becomes the stat cache.
   */
  prune(current?: FileTable): void {
    if (current) writeWhole(this.cachePath, current.serialize());
    const kept = new Set((current ?? this.cached()).blobs());
    let bytes = 0;
    let needsPacks = false;
    for (const [index, checkpoint] of this.list().entries()) {
      const own = new Set(this.blobsOf(checkpoint).filter((blob) => !kept.has(blob)));
      for (const blob of own) bytes += this.objects.size(blob);
      const isTooOld = Date.now() - checkpoint.time > MAX_AGE_MS;
      const isOver = index >= MAX_CHECKPOINTS || bytes > MAX_HISTORY_BYTES || isTooOld;
      if (isOver && index > 0 && !this.runner(checkpoint)) {
        this.remove(checkpoint);
        continue;
      }
      for (const blob of own) kept.add(blob);
      if (checkpoint.start) needsPacks = true;
    }
    this.objects.keepOnly(kept);
    if (!needsPacks && this.packs.areOutdated()) {
      // The cache names blobs in the packs, so it goes first.
      this.dropCache();
      this.packs.removeAll();
    }
    removeAbandoned(dirname(this.gitDir));
  }

  private blobsOf(checkpoint: Checkpoint): string[] {
    if (checkpoint.start) return attempt(() => this.filesAtStart(checkpoint).blobs()) ?? [];
    return checkpoint.changes.flatMap(({ before, after }) => [before?.blob ?? [], after?.blob ?? []].flat());
  }

  /** An earlier version that used this store may have removed blobs that only our cache names. */
  private dropCacheOfEarlierVersion(): void {
    const theirs = join(this.gitDir, "files.json");
    if (!fs.existsSync(theirs)) return;
    this.dropCache();
    fs.rmSync(theirs);
  }

  private pathOf({ id }: Checkpoint): string {
    return join(this.gitDir, "log", `${id}.json`);
  }

  private tablePathOf({ id }: Checkpoint): string {
    return join(this.gitDir, "log", `${id}.table`);
  }
}

/** Removes the stores that went unused for a month, or for a day if their work tree is gone. */
function removeAbandoned(folder: string): void {
  for (const name of fs.readdirSync(folder).filter((each) => /-[\da-f]{12}$/.test(each))) {
    const rootFile = join(folder, name, "root.json");
    const idle = Date.now() - (fs.statSync(rootFile, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
    if (idle < DAY_MS) continue;
    const treeExists = fs.existsSync(readJson<string>(rootFile) ?? "");
    if (treeExists && idle < MAX_AGE_MS) continue;
    const lock = tryLock(join(folder, name));
    if ("heldBy" in lock) continue;
    fs.rmSync(join(folder, name), { recursive: true, force: true });
    lock.release();
  }
}
