// Takes the two snapshots of one prompt, and keeps their difference.
// It covers only the files that are named to it, until it is asked to cover the whole tree.
import { accessSync, constants, fstatSync, type Stats } from "node:fs";
import { attempt } from "../../errors.ts";
import type { Lock, LockHolder } from "../../host/lock.ts";
import { realPath } from "../../host/real-path.ts";
import { changedNames, changesSince, folderInodes } from "./changes.ts";
import { FileTable } from "./file-table.ts";
import { scanWholeTree } from "./first-scan.ts";
import { isSameFile, takeInventory } from "./inventory.ts";
import { wasMadeBefore } from "./only-copy.ts";
import { capture, MAX_FILE_BYTES } from "./snapshot.ts";
import { type Checkpoint, newCheckpoint, type Start, Store } from "./store.ts";
import { baseOf, foldersAbove, isWithin, type Name, type WorkTree } from "./work-tree.ts";

/** `pi … > log` changes the log, but that is not the model's work. */
function outputMatcher(): (stats: Stats) => boolean {
  const outputs = [1, 2].map((fd) => fstatSync(fd)).filter((stats) => stats.isFile());
  return ({ dev, ino }) => outputs.some((output) => output.dev === dev && output.ino === ino);
}

/** Whether a note of this one file is all that undo needs, also if the whole tree is covered only after it has changed. */
function canCoverAlone(tree: WorkTree, name: Name): boolean {
  // Files such as .gitignore and .gitattributes decide what a snapshot of the tree saves.
  if (/^\.git/i.test(baseOf(name))) return false;
  try {
    const stats = tree.stat(name);
    if (!stats) return true;
    accessSync(tree.path(name), constants.R_OK);
    // Its other hard links would change with it. What is too large to save is traced through the tree.
    return stats.nlink === 1 && stats.size <= MAX_FILE_BYTES;
  } catch {
    return false;
  }
}

interface RecorderOptions {
  cwd: string;
  agentDir: string;
  /** What pi itself writes, in case that lies inside the work tree. */
  ownPaths: string[];
  label: string;
  sessionId: string;
  /** With false it only finds out which files change. */
  isKept?: boolean;
  signal?: AbortSignal;
}

export class Recorder {
  private readonly start: Required<Omit<Start, "files">> = {
    isPartial: true,
    ignored: [],
    named: [],
    unsaved: [],
    folders: [],
  };
  private files = new FileTable();
  private readonly checkpoint: Checkpoint;
  private readonly own = new Set<Name>();
  /** The named files, and folders above them, that did not exist when they were named. */
  private readonly made = new Set<Name>();
  private readonly isOutput = outputMatcher();
  /** Held from the first time that the checkpoint is saved. */
  private lock?: Lock | LockHolder;

  private constructor(
    private readonly store: Store,
    private readonly options: RecorderOptions,
  ) {
    this.checkpoint = newCheckpoint(options.label, options.sessionId);
  }

  static async create(tree: WorkTree, options: RecorderOptions): Promise<Recorder> {
    const recorder = new Recorder(new Store(tree, options.agentDir), options);
    for (const path of options.ownPaths) {
      const name = await recorder.nameOf(path);
      if (name) recorder.own.add(name);
    }
    return recorder;
  }

  get id(): string {
    return this.checkpoint.id;
  }

  /** Call it before a change to `path` and to nothing else. After a failure there is no checkpoint. */
  async coverFile(path: string): Promise<void> {
    const { store, start, files } = this;
    const { tree } = store;
    if (!start.isPartial) return;
    const name = await this.nameOf(path);
    if (!name || !canCoverAlone(tree, name)) return this.coverTree();
    if (start.named.includes(name)) return;

    await this.extend(async () => {
      const state = (await capture(tree, store.objects, [name], this.skip)).get(name);
      if (state) files.setState(name, state);
      for (const place of [name, ...foldersAbove([name])]) if (!tree.stat(place)) this.made.add(place);
      start.named.push(name);
    });
  }

  /** Call it before a change that may touch any file. After a failure there is no checkpoint. */
  async coverTree(): Promise<void> {
    const { store, start, skip } = this;
    const { tree } = store;
    if (!start.isPartial) return;

    await this.extend(async () => {
      const { files, names, ignored } = await scanWholeTree(store, skip, this.options.signal);
      const unsaved = takeInventory(tree, [...ignored, ...files.namesWithoutBlob()], skip);
      // The named files have changed by now, so what was noted of them before stands.
      for (const name of start.named) {
        const state = this.files.get(name);
        if (state) files.setState(name, state);
        else files.delete(name);
      }
      this.files = files;
      const wasThere = (name: Name) => !isWithin(name, this.made);
      start.unsaved = unsaved.filter(({ name }) => wasThere(name));
      start.folders = folderInodes(tree, [...names, ...ignored]);
      start.ignored = [...ignored.filter(wasThere), ...this.own];
      start.isPartial = false;
    });
  }

  /** Once the tree is covered, adds a file that a tool is about to change by name, even if git ignores it. */
  async include(path: string): Promise<void> {
    const { store, start } = this;
    if (start.isPartial) return;
    const name = await this.nameOf(path);
    if (!name) return;
    const oldName = this.unsavedOrigin(name);
    const isCovered = start.named.includes(name) || this.files.has(name);
    if (isCovered && !oldName) return;

    await store.use(async () => {
      if (oldName) {
        const state = (await capture(store.tree, store.objects, [name], this.skip)).get(name);
        if (state) this.files.setState(oldName, state);
      }
      start.named.push(name);
      store.save({ ...this.checkpoint, start }, oldName ? this.files : undefined);
    }, this.options.signal);
  }

  /** Returns the files that changed, relative to the working folder. Undefined if an abort came before any was covered. */
  async finish(): Promise<string[] | undefined> {
    const { store, checkpoint } = this;
    if (!this.lock) return undefined;
    try {
      return await store.use(async () => {
        // If the store was deleted during the prompt, `files` names blobs that are gone and must not become the cache.
        const isNewCache = store.has(checkpoint) && !this.start.isPartial;
        const difference = await changesSince(store, this.start, this.files, this.skip).catch((error) => {
          store.dropCache();
          throw error;
        });
        const names = changedNames(difference);
        if (names.length > 0 && this.options.isKept !== false) store.save({ ...checkpoint, ...difference });
        else store.remove(checkpoint);
        store.prune(isNewCache ? this.files : undefined);
        return names.map((name) => store.tree.show(name, this.options.cwd));
      });
    } finally {
      this.release();
    }
  }

  /** Lets `work` add to the start of the checkpoint, and saves that. */
  private async extend(work: () => Promise<void>): Promise<void> {
    const { store, checkpoint, start } = this;
    const { signal } = this.options;
    try {
      await store.use(async () => {
        [checkpoint.head] = await Promise.all([this.lock ? checkpoint.head : store.tree.head(signal), work()]);
        store.save({ ...checkpoint, start }, this.files);
        this.lock ??= store.hold(checkpoint);
      }, signal);
    } catch (error) {
      // The tool will not run either, so what is covered is still all that has changed.
      if (signal?.aborted) return;
      // An undo of a part of the prompt's changes would pass for an undo of all.
      attempt(() => store.remove(checkpoint));
      this.release();
      throw error;
    }
  }

  /** Undefined for a path outside the tree, and for one that cannot be followed, which no tool can change. */
  private async nameOf(path: string): Promise<Name | undefined> {
    const real = await realPath(path).catch(() => undefined);
    return real && this.store.tree.nameOf(real);
  }

  private release(): void {
    if (this.lock && "release" in this.lock) this.lock.release();
  }

  /** If the file at `name` holds content from before the prompt that is not saved yet, the name to save it under. */
  private unsavedOrigin(name: Name): Name | undefined {
    const { start } = this;
    const stats = attempt(() => this.store.tree.stat(name));
    if (!stats?.isFile()) return undefined;
    const entry = start.unsaved.find((each) => isSameFile(each, stats));
    if (entry) return this.files.has(entry.name) ? undefined : entry.name;

    if (start.named.includes(name) || this.files.has(name)) return undefined;
    if (isWithin(name, new Set(start.ignored))) return name;
    const isSaved = [...this.files.inodes().values()].includes(stats.ino);
    const cameFromOutside = !isSaved && wasMadeBefore(stats, this.checkpoint.time);
    return cameFromOutside ? name : undefined;
  }

  private readonly skip = (name: Name, stats: Stats) => {
    if (this.isOutput(stats)) this.own.add(name);
    return isWithin(name, this.own);
  };
}
