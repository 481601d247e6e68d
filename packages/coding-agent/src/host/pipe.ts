import { spawnSync } from "node:child_process";
import { constants, openSync, unlinkSync } from "node:fs";
import { tempPath } from "./temp-file.ts";

const BATCH = 8;

interface Pipe {
  readEnd: number;
  writeEnd: number;
}

const spare: Pipe[] = [];

/**
 * A real pipe, or nothing where none can be made. Node gives a child sockets, on which Linux fails
 * `echo > /dev/stderr`, and has no call for a pipe. So named ones are made, several at a time, opened and unlinked.
 */
export function takePipe(): Pipe | undefined {
  if (spare.length > 0 || process.platform === "win32") return spare.pop();
  const paths = Array.from({ length: BATCH }, () => tempPath("pipe"));
  if (spawnSync("mkfifo", ["-m", "600", ...paths], { stdio: "ignore" }).status !== 0) return undefined;
  for (const path of paths) {
    const readEnd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    spare.push({ readEnd, writeEnd: openSync(path, constants.O_WRONLY) });
    // Not rmSync: after a stat of a pipe, Node's next import stops following links, and misses pnpm's packages.
    unlinkSync(path);
  }
  return spare.pop();
}
