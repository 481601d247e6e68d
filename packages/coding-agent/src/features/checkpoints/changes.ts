// Compares the start of a prompt with the tree as it is now.
import { attempt } from "../../errors.ts";
import type { FileTable } from "./file-table.ts";
import { type Move, traceUnsaved } from "./moves.ts";
import { type FileState, isSame, MAX_FILES, Scan, type Skip } from "./snapshot.ts";
import type { Difference, Start, Store } from "./store.ts";
import { foldersAbove, isWithin, type Name, type WorkTree } from "./work-tree.ts";

/** `files` has the state of each file at the start. It is changed to their state now. */
export async function changesSince(store: Store, start: Start, files: FileTable, skip?: Skip): Promise<Difference> {
  const { tree, objects, packs } = store;
  const unsaved = (start.unsaved ?? []).filter(({ name }) => !files.blobOf(name));
  const { moves, losses } = traceUnsaved(tree, unsaved, files);
  // A file that was too large to save is in the table too, but a move says all there is to say of it.
  for (const { from } of moves) files.delete(from);
  const destinations = new Set(moves.map(({ to }) => to));
  const hasNotMoved = (name: Name) => !isWithin(name, destinations);

  /** The old state of each row that the scan has touched. */
  const before = new Map<Name, FileState | undefined>();
  function beforeChange(name: Name): void {
    if (!before.has(name)) before.set(name, files.get(name));
  }
  const scan = new Scan(files, tree, { skip, beforeChange });
  for (const name of files.names()) if (!hasNotMoved(name)) scan.forget(name);

  // A change to .gitignore must make no file look new, which undo would delete, and none look deleted.
  const ignored = new Set(start.ignored);
  const passedOver = new Set([...ignored, ...destinations]);
  const listing = start.isPartial ? [] : listNames(tree, passedOver);
  const [names] = await Promise.all([listing, scan.look(files.names())]);
  const added = names.filter((name) => !files.has(name) && !isWithin(name, ignored));
  await scan.look([...added, ...(start.named ?? [])].filter(hasNotMoved));

  const missing = [...before.keys()].filter((name) => !files.has(name));
  await scan.look(findObstacles(tree, missing, moves).filter(hasNotMoved));
  await scan.store(objects);

  const changes = [...before.keys()]
    .sort()
    .map((name) => ({ name, before: before.get(name), after: files.get(name) }))
    .filter((change) => !isSame(change.before, change.after));
  await packs.unpack(changes.flatMap((change) => [change.before, change.after]));
  const touched = [...changes.map(({ name }) => name), ...destinations];
  return { changes, moves, losses, renamedFolders: findRenamedFolders(tree, start, touched) };
}

/** A prompt that moved or deleted `.git` leaves no repository to ask. */
async function listNames(tree: WorkTree, passedOver: Set<Name>): Promise<Name[]> {
  if (tree.stat(".git")) return (await tree.list({ withIgnored: false })).names;
  return tree.walk("", MAX_FILES, (folder) => !passedOver.has(folder)).map(([name]) => name);
}

/** The names that may stand where something must go back to. Undo has to remove those files, even ignored ones. */
function findObstacles(tree: WorkTree, missing: Name[], moves: Move[]): Name[] {
  const origins = moves.map(({ from }) => from);
  const contents = missing.flatMap((name) => {
    const becameFolder = attempt(() => tree.stat(name))?.isDirectory();
    return becameFolder ? tree.walk(name, MAX_FILES).map(([inner]) => inner) : [];
  });
  return [...origins, ...foldersAbove([...missing, ...origins]), ...contents];
}

/** The inode of each folder that holds one of `names`. */
export function folderInodes(tree: WorkTree, names: Name[]): [Name, number][] {
  const folders = new Map<Name, boolean>();
  return foldersAbove(names).flatMap((folder) => {
    const stats = attempt(() => tree.stat(folder, folders));
    return stats?.isDirectory() ? [[folder, stats.ino]] : [];
  });
}

function findRenamedFolders(tree: WorkTree, start: Start, names: Name[]): Name[] {
  const oldNames = new Map(start.folders?.map(([name, inode]) => [inode, name]));
  return folderInodes(tree, names)
    .filter(([name, inode]) => oldNames.has(inode) && oldNames.get(inode) !== name)
    .map(([name]) => name);
}

/** Every path that differs, in order. */
export function changedNames({ changes, moves = [] }: Difference): Name[] {
  const names = [...changes.map(({ name }) => name), ...moves.flatMap(({ from, to }) => [from, to])];
  return [...new Set(names)].sort();
}
