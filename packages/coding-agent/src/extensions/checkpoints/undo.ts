// Takes back one checkpoint. What it overwrites is saved first, as a checkpoint of its own.
import { realpathSync } from "node:fs";
import { messageOf, UserError } from "../../errors.ts";
import { plural } from "../../text/format.ts";
import { changesOf, NO_CHECKPOINT, openStore, type Selection, select } from "./history.ts";
import { removeFile, restoreFile } from "./restore.ts";
import { type Change, capture, isSame } from "./snapshot.ts";
import { type Checkpoint, newCheckpoint, type Store } from "./store.ts";
import type { Name } from "./work-tree.ts";

const MAX_NAMED = 20;

interface UndoResult {
  undone: Checkpoint;
  /** A line for each file, such as "restored a.txt". */
  done: string[];
  summary: string;
  /** Names the files that were left as they are, with the cause and the next step. */
  problem?: string;
}

type Request = Selection & { force?: boolean };

export async function undo(request: Request): Promise<UndoResult> {
  const store = openStore(request);
  return store.use(async () => {
    const all = store.list();
    const chosen = select(all, request);
    if (!chosen) throw new UserError(`There is nothing to undo. ${NO_CHECKPOINT}`);
    // After a refusal, `undo --force` means the same changes again, not the undo that fell short.
    const resumed = request.number === undefined && all.find(({ id }) => id === chosen.unfinished);
    const target = resumed || chosen;
    const runner = store.runner(target);
    if (runner) throw new UserError(`"${target.label}" is still running in ${runner}. Stop it, or wait for its end.`);
    if (target.start && !request.force) {
      throw new UserError(
        `"${target.label}" was cut short, so its changes cannot be told from later ones. See them all with pi diff, and take them all back with --force.`,
      );
    }
    const [, redone] = /^undo of (.*)/.exec(target.label) ?? [];
    const own = resumed
      ? chosen
      : newCheckpoint(redone ?? `undo of ${target.label}`, request.sessionId ?? target.sessionId);
    const result = await takeBack(store, target, own, request);
    store.prune();
    return result;
  });
}

async function takeBack(store: Store, target: Checkpoint, own: Checkpoint, request: Request): Promise<UndoResult> {
  const changes = await changesOf(store, target);
  const current = await capture(
    store.tree,
    store.objects,
    changes.map(({ name }) => name),
  );
  const pending = changes.filter(({ name, before }) => !isSame(current.get(name), before));
  const refused = new Set(pending.filter(({ name, after }) => !request.force && !isSame(current.get(name), after)));
  const steps = pending
    .filter((change) => !refused.has(change))
    .map(({ name, before }): Change => ({ name, before: current.get(name), after: before }));

  const record = (made: Change[], isWhole: boolean) => {
    const merged = new Map([...own.changes, ...made].map((change) => [change.name, change]));
    if (merged.size === 0) store.remove(own);
    else store.save({ ...own, changes: [...merged.values()], unfinished: isWhole ? undefined : target.id });
  };
  record(steps, false);
  const failed = apply(store, steps, target.time, request);
  const made = steps.filter(({ name }) => !failed.has(name));
  // A file that was never kept will not come back on a second try either.
  const mayYetWork = steps.some(({ name, after }) => failed.has(name) && (!after || after.blob));
  record(made, refused.size === 0 && !mayYetWork);

  const show = (name: Name) => store.tree.show(name, request.cwd);
  const problems = [
    ...[...refused].map(({ name }) => `${show(name)}: changed since; --force takes it back anyway`),
    ...[...failed].map(([name, cause]) => `${show(name)}: ${cause}`),
  ];
  const more = problems.length > MAX_NAMED ? [`and ${problems.length - MAX_NAMED} more`] : [];
  const lines = [`Left ${plural(problems.length, "file")} as found:`, ...problems.slice(0, MAX_NAMED), ...more];
  return {
    undone: target,
    done: made.map(({ name, after }) => `${after ? "restored" : "removed"} ${show(name)}`),
    summary: `Took back ${plural(made.length, "file")} of "${target.label}".`,
    problem: problems.length > 0 ? lines.join("\n  ") : undefined,
  };
}

/** Returns why each step that failed did. Removals go first, since a file may stand where a folder belongs. */
function apply({ tree, objects }: Store, steps: Change[], since: number, { cwd, force }: Request): Map<Name, string> {
  const failed = new Map<Name, string>();
  const here = tree.nameOf(realpathSync(cwd));
  for (const { name, before, after } of steps.toSorted((a, b) => Number(!!a.after) - Number(!!b.after))) {
    try {
      if (after && !after.blob) throw new Error("it was too large or unreadable to keep");
      if (before && !before.blob && !force)
        throw new Error("too large or unreadable to keep a copy; --force discards it");
      if (after?.blob) restoreFile(tree, name, after, objects.read(after.blob));
      else removeFile(tree, name, since, here);
    } catch (error) {
      failed.set(name, messageOf(error));
    }
  }
  return failed;
}
