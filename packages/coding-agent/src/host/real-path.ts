import { readlink, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { codeOf } from "../errors.ts";

/** Where `path` leads once every symbolic link is followed, also when its end does not exist yet. */
export async function realPath(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT" || dirname(path) === path) throw error;
  }
  const folder = await realPath(dirname(path));
  const place = join(folder, basename(path));
  // Failing to read a link means that there is none: the path ends here.
  const link = await readlink(place).catch(() => undefined);
  if (link === undefined) return place;
  // Not join(): it would fold `..` before the links in front of it are followed.
  return realPath(isAbsolute(link) ? link : folder + sep + link);
}
