// Puts one file back as it was. A link is never followed, and nothing but the file itself is replaced.
import fs from "node:fs";
import { type FileState, isLink } from "./snapshot.ts";
import { type Name, parentOf, toText, type WorkTree } from "./work-tree.ts";

/** A file system's clock lags behind `Date.now()` by up to this much. */
const CLOCK_TICK_MS = 20;

/** Also removes the folders that this leaves empty, if they were made after `since` and nobody works in them. */
export function removeFile(tree: WorkTree, name: Name, since: number, cwd: Name | undefined): void {
  fs.unlinkSync(tree.path(name));
  for (let folder = parentOf(name); folder && folder !== cwd; folder = parentOf(folder)) {
    const path = tree.path(folder);
    if (fs.lstatSync(path).birthtimeMs < since - CLOCK_TICK_MS || fs.readdirSync(path).length > 0) return;
    fs.rmdirSync(path);
  }
}

function makeFolder(tree: WorkTree, folder: Name): void {
  const stats = folder ? tree.stat(folder) : fs.statSync(tree.root);
  if (stats?.isDirectory()) return;
  if (stats) throw new Error(`${toText(folder)} is no longer a folder`);
  makeFolder(tree, parentOf(folder));
  fs.mkdirSync(tree.path(folder));
  takeOwner(tree, folder, parentOf(folder));
}

/** Root, as in a container, must not leave files that their owner cannot write. */
function takeOwner(tree: WorkTree, name: Name, from: Name): void {
  const { uid, gid } = fs.lstatSync(tree.path(from));
  if (process.getuid?.() === 0 && uid !== 0) fs.lchownSync(tree.path(name), uid, gid);
}

export function restoreFile(tree: WorkTree, name: Name, state: FileState, content: Buffer): void {
  const folder = parentOf(name);
  makeFolder(tree, folder);
  const old = tree.stat(name);
  const draftName = `${folder && `${folder}/`}.pi-undo-${process.pid}.tmp`;
  const draft = tree.path(draftName);
  try {
    if (isLink(state)) fs.symlinkSync(content, draft);
    else fs.writeFileSync(draft, content, { flag: "wx", mode: 0o600 });
    takeOwner(tree, draftName, old ? name : folder);
    if (!isLink(state)) fs.chmodSync(draft, state.mode);
    if (old?.isDirectory()) fs.rmdirSync(tree.path(name));
    fs.renameSync(draft, tree.path(name));
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}
