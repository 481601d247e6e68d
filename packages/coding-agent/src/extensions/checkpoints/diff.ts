import { rmSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { git } from "./git.ts";
import { changesOf, NO_CHECKPOINT, openStore, type Selection, select } from "./history.ts";
import { type Change, isLink } from "./snapshot.ts";
import type { Store } from "./store.ts";

interface Diff {
  /** As `git diff` prints it, with paths from the root of the work tree. */
  patch: Buffer;
  notes: string[];
}

const isStored = ({ before, after }: Change) => [before, after].every((state) => !state || state.blob);

async function render({ gitDir }: Store, changes: Change[], format: string): Promise<Buffer> {
  const index = join(gitDir, "index");
  const env = { GIT_DIR: gitDir, GIT_INDEX_FILE: index, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const run = (args: string[], input?: Buffer) => git(["--bare", ...args], { cwd: gitDir, env, input });

  async function writeTree(side: "before" | "after"): Promise<string> {
    const entries = changes.map(({ name, [side]: state }) => {
      const mode = state && (isLink(state) ? "120000" : state.mode & 0o100 ? "100755" : "100644");
      return state ? `${mode} ${state.blob}\t${name}\0` : "";
    });
    for (const leftover of [index, `${index}.lock`]) rmSync(leftover, { force: true });
    await run(["update-index", "-z", "--index-info"], Buffer.from(entries.join(""), "latin1"));
    return (await run(["write-tree"])).toString().trim();
  }

  const trees = [await writeTree("before"), await writeTree("after")];
  return run(["-c", "core.quotePath=false", "diff-tree", "-r", "--find-renames", format, ...trees]);
}

export async function diff(selection: Selection & { stat?: boolean }): Promise<Diff> {
  const store = openStore(selection);
  const checkpoint = select(store.list(), selection);
  if (!checkpoint) return { patch: Buffer.alloc(0), notes: [NO_CHECKPOINT] };
  return store.use(async () => {
    const changes = await changesOf(store, checkpoint);
    const notes = changes
      .filter((change) => !isStored(change))
      .map(
        ({ name }) => `${store.tree.show(name, selection.cwd)} changed too, but was too large or unreadable to keep.`,
      );
    if (checkpoint.start)
      notes.unshift(`"${checkpoint.label}" has not ended, so this is all that changed since it began.`);
    return { patch: await render(store, changes.filter(isStored), selection.stat ? "--stat" : "--patch"), notes };
  });
}
