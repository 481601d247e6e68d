import { rmSync } from "node:fs";
import { join } from "node:path";
import { gitInStore } from "./git.ts";
import { changesOf, NO_CHECKPOINT, openStore, type Selection, select } from "./history.ts";
import { hasMarkerAfter, hasPromptAfter } from "./markers.ts";
import { type Change, type FileState, isLink } from "./snapshot.ts";
import type { Checkpoint, Store } from "./store.ts";

interface Diff {
  /** As `git diff` prints it, with paths from the root of the work tree. */
  patch: Buffer;
  notes: string[];
}

const isStored = ({ before, after }: Change) => [before, after].every((state) => !state || state.blob);

function gitMode(state: FileState): string {
  if (isLink(state)) return "120000";
  return state.mode & 0o100 ? "100755" : "100644";
}

export async function render({ gitDir }: Store, changes: Change[], format: string): Promise<Buffer> {
  const index = join(gitDir, "index");
  const run = (args: string[], input?: Buffer) => gitInStore(gitDir, args, { input });

  async function writeTree(side: "before" | "after"): Promise<string> {
    const entries = changes.map((change) => {
      const state = change[side];
      return state ? `${gitMode(state)} ${state.blob}\t${change.name}\0` : "";
    });
    for (const leftover of [index, `${index}.lock`]) rmSync(leftover, { force: true });
    await run(["update-index", "-z", "--index-info"], Buffer.from(entries.join(""), "latin1"));
    return (await run(["write-tree"])).toString().trim();
  }

  const trees = [await writeTree("before"), await writeTree("after")];
  return run(["-c", "core.quotePath=false", "diff-tree", "-r", "--find-renames", format, ...trees]);
}

function whyNotTheLast(store: Store, checkpoint: Checkpoint): string | undefined {
  if (hasMarkerAfter(store.gitDir, checkpoint.time)) return "The last run left no checkpoint";
  // Inside a session, the checkpoint may be older than those of other runs.
  const isNewest = store.list()[0]?.id === checkpoint.id;
  return isNewest && hasPromptAfter(store.gitDir, checkpoint.time)
    ? "The last prompt changed no file that undo covers"
    : undefined;
}

export async function diff(selection: Selection & { stat?: boolean }): Promise<Diff> {
  const store = openStore(selection);
  const checkpoint = select(store.list(), selection);
  if (!checkpoint) return { patch: Buffer.alloc(0), notes: [NO_CHECKPOINT] };
  return store.use(async () => {
    const { changes, moves = [] } = await changesOf(store, checkpoint);
    const show = (name: string) => store.tree.show(name, selection.cwd);
    const notes: string[] = [];
    const reason = selection.number === undefined && whyNotTheLast(store, checkpoint);
    if (reason) notes.push(`${reason}, so this is the earlier "${checkpoint.label}".`);
    if (checkpoint.start)
      notes.push(`"${checkpoint.label}" has not ended, so this is all that changed since it began.`);
    for (const { name } of changes.filter((change) => !isStored(change))) {
      notes.push(`${show(name)} changed too, but was too large or unreadable to keep.`);
    }
    for (const { from, to } of moves) notes.push(`${show(from)} was moved to ${show(to)}, which the patch leaves out.`);
    return { patch: await render(store, changes.filter(isStored), selection.stat ? "--stat" : "--patch"), notes };
  });
}
