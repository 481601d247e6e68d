// The user's files. Their repository is only ever asked for names, so its index, refs, hooks and filters play no part.
import { existsSync, lstatSync, realpathSync, type Stats } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { git } from "./git.ts";

/** A path from the work tree's root, with `/`, and one character for each byte: a file name need not be UTF-8. */
export type Name = string;

/** git lists whatever its index says, and the model can write that file. */
const OUT_OF_BOUNDS = /(^|\/)(\.\.|\.git)(\/|$)/i;

export const toText = (name: Name): string => Buffer.from(name, "latin1").toString();
export const parentOf = (name: Name): Name => name.slice(0, Math.max(0, name.lastIndexOf("/")));

/** Whether `name`, or a folder above it, is one of `places`. */
export const isWithin = (name: Name, places: Set<Name>): boolean =>
  name !== "" && (places.has(name) || isWithin(parentOf(name), places));

interface Listing {
  /** Tracked files, which may be gone, and untracked ones that git does not ignore. */
  names: Name[];
  /** The files and folders that exist but were not listed. */
  ignored: Name[];
}

export class WorkTree {
  private readonly prefix: string;

  constructor(readonly root: string) {
    this.prefix = Buffer.from(join(root, sep)).toString("latin1");
  }

  /** The git work tree that holds `folder`, if one does. */
  static find(folder: string): WorkTree | undefined {
    if (existsSync(join(folder, ".git"))) return new WorkTree(realpathSync(folder));
    return dirname(folder) === folder ? undefined : WorkTree.find(dirname(folder));
  }

  path(name: Name): Buffer {
    return Buffer.from(this.prefix + name, "latin1");
  }

  /** Undefined for a path outside the tree or inside a `.git`. Links in `path` must be resolved already. */
  nameOf(path: string): Name | undefined {
    const name = Buffer.from(relative(this.root, path).replaceAll(sep, "/")).toString("latin1");
    return path.startsWith(join(this.root, sep)) && !OUT_OF_BOUNDS.test(name) ? name : undefined;
  }

  /** As the user would type it in `cwd`. */
  show(name: Name, cwd: string): string {
    return relative(realpathSync(cwd), join(this.root, toText(name))).replaceAll(sep, "/");
  }

  /** Follows no link, not in the folders above either. Pass the same `folders` to spare looking at them again. */
  stat(name: Name, folders = new Map<Name, boolean>()): Stats | undefined {
    const parent = parentOf(name);
    if (parent && !folders.has(parent)) folders.set(parent, this.stat(parent, folders)?.isDirectory() ?? false);
    return !parent || folders.get(parent) ? lstatSync(this.path(name), { throwIfNoEntry: false }) : undefined;
  }

  /** Goes into submodules and nested repositories too. */
  async list(signal?: AbortSignal, folder: Name = ""): Promise<Listing> {
    const ask = async (...args: string[]) => {
      const cwd = join(this.root, toText(folder));
      const output = await git(["ls-files", "-z", "--exclude-standard", ...args], { cwd, signal });
      return output.toString("latin1").split("\0").slice(0, -1);
    };
    const [listed, others] = await Promise.all([
      ask("--stage", "--others", "-t"),
      ask("--others", "--ignored", "--directory"),
    ]);
    const full = (entry: string) => (folder && `${folder}/`) + entry.replace(/\/$/, "");
    // A folder that only happens to hold nothing but ignored files comes with them, and is not itself ignored.
    const opened = new Set(others.map((entry) => parentOf(full(entry))));
    let ignored = others.map(full).filter((name) => !opened.has(name));
    const own: Name[] = [];
    let nested: Name[] = [];
    for (const line of listed) {
      const name = full(line.slice(line.startsWith("?") ? 2 : line.indexOf("\t") + 1));
      if (OUT_OF_BOUNDS.test(name)) continue;
      own.push(name);
      if (!line.endsWith("/") && !/^[^?] 160000/.test(line)) continue;
      const inner = await this.listNested(name, signal);
      nested = nested.concat(inner.names);
      ignored = ignored.concat(inner.ignored);
    }
    return { names: own.concat(nested), ignored };
  }

  private async listNested(folder: Name, signal?: AbortSignal): Promise<Listing> {
    try {
      if (this.stat(`${folder}/.git`)) return await this.list(signal, folder);
    } catch {
      // One broken or foreign repository must not cost the rest of the tree its checkpoint.
      signal?.throwIfAborted();
    }
    return { names: [], ignored: [folder] };
  }
}
