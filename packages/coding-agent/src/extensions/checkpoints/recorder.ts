// Takes the two snapshots of one prompt, and keeps their difference.
import { fstatSync, type Stats } from "node:fs";
import type { Held, Lock } from "../../host/lock.ts";
import { realPath } from "../../host/real-path.ts";
import { type CaptureOptions, type Change, capture, compare } from "./snapshot.ts";
import { type Checkpoint, newCheckpoint, type Start, Store } from "./store.ts";
import { isWithin, type Name, type WorkTree } from "./work-tree.ts";

/** `pi … > log` changes the log, but that is not the model's work. */
function outputMatcher(): (stats: Stats) => boolean {
  const outputs = [1, 2].map((fd) => fstatSync(fd)).filter((stats) => stats.isFile());
  return ({ dev, ino }) => outputs.some((output) => output.dev === dev && output.ino === ino);
}

/** What differs between `start` and the files as they are now. `extra` names files that git does not list. */
export async function changesSince(
  store: Store,
  start: Start,
  extra: Name[] = [],
  skip?: CaptureOptions["skip"],
): Promise<Change[]> {
  const before = new Map(start.files);
  const ignored = new Set(start.ignored);
  const { names } = await store.tree.list();
  // A change to .gitignore must make no file look new, which undo would delete, and none look deleted.
  const added = names.filter((name) => !before.has(name) && !isWithin(name, ignored));
  return compare(before, await store.snapshot([...before.keys(), ...added, ...extra], { skip }));
}

interface RecorderOptions {
  cwd: string;
  agentDir: string;
  /** What pi itself writes, in case that lies inside the work tree. */
  ownPaths: string[];
  label: string;
  sessionId: string;
  signal?: AbortSignal;
}

export class Recorder {
  private readonly start: Start = { files: [], ignored: [] };
  private readonly checkpoint: Checkpoint;
  private readonly named = new Set<Name>();
  private readonly own = new Set<Name>();
  private readonly isOutput = outputMatcher();
  private lock?: Lock | Held;

  private constructor(
    private readonly store: Store,
    private readonly options: RecorderOptions,
  ) {
    this.checkpoint = newCheckpoint(options.label, options.sessionId);
  }

  static async begin(tree: WorkTree, options: RecorderOptions): Promise<Recorder> {
    const recorder = new Recorder(new Store(tree, options.agentDir), options);
    await recorder.takeFirstSnapshot();
    return recorder;
  }

  /** Covers a file that a tool is about to change by name, even if git ignores it. */
  async include(path: string): Promise<void> {
    const { store, start } = this;
    const name = store.tree.nameOf(await realPath(path));
    if (name === undefined || this.named.has(name)) return;
    if (isWithin(name, new Set(start.ignored)) && !start.files.some(([known]) => known === name)) {
      await store.use(async () => {
        start.files.push(...(await capture(store.tree, store.objects, [name], { skip: this.skip })));
        store.save({ ...this.checkpoint, start });
      }, this.options.signal);
    }
    this.named.add(name);
  }

  /** Returns the files that changed, relative to the working folder. */
  async finish(): Promise<string[]> {
    const { store, checkpoint } = this;
    try {
      return await store.use(async () => {
        const changes = await changesSince(store, this.start, [...this.named], this.skip);
        if (changes.length > 0) store.save({ ...checkpoint, changes });
        else store.remove(checkpoint);
        store.prune();
        return changes.map(({ name }) => store.tree.show(name, this.options.cwd));
      });
    } finally {
      if (this.lock && "release" in this.lock) this.lock.release();
    }
  }

  private readonly skip = (name: Name, stats: Stats) => {
    if (this.isOutput(stats)) this.own.add(name);
    return this.own.size > 0 && isWithin(name, this.own);
  };

  private async takeFirstSnapshot(): Promise<void> {
    const { store, start } = this;
    const { ownPaths, signal } = this.options;
    for (const path of ownPaths) {
      const name = store.tree.nameOf(await realPath(path));
      if (name) this.own.add(name);
    }
    await store.use(async () => {
      const { names, ignored } = await store.tree.list(signal);
      start.files = [...(await store.snapshot(names, { skip: this.skip, signal }))];
      start.ignored = [...ignored, ...this.own];
      store.save({ ...this.checkpoint, start });
      this.lock = store.hold(this.checkpoint);
    }, signal);
  }
}
