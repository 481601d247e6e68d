import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

/** Touches the file only once all the new content has arrived, and puts the old content back if the write fails. */
const SCRIPT = `
const fs = require("node:fs");
const [, path, length] = process.argv;
const bytes = fs.readFileSync(0);
if (bytes.length !== Number(length)) process.exit(1);
try {
  const fd = fs.openSync(path, "r+");
  const before = fs.readFileSync(fd);
  const put = (content) => {
    for (let at = 0; at < content.length; ) at += fs.writeSync(fd, content, at, content.length - at, at);
    fs.ftruncateSync(fd, content.length);
    fs.fsyncSync(fd);
  };
  try {
    put(bytes);
  } catch (error) {
    put(before);
    throw error;
  }
} catch (error) {
  process.exitCode = 1;
  process.stdout.write(error.code);
}`;

/** Rewrites a file in place. A process of its own does it, so that killing this one cannot leave it half done. */
export async function overwrite(path: string, bytes: Uint8Array): Promise<void> {
  const child = spawn(process.execPath, ["-e", SCRIPT, path, String(bytes.length)], {
    detached: true,
    windowsHide: true,
    env: { ...process.env, NODE_OPTIONS: "" },
    stdio: ["pipe", "pipe", "ignore"],
  });
  // A helper that stops reading has failed, and its exit says so.
  child.stdin.on("error", () => {}).end(bytes);
  const [[exitCode, signal], code] = await Promise.all([once(child, "exit"), text(child.stdout)]);
  if (exitCode !== 0) throw Object.assign(new Error(`Cannot rewrite ${path}: ${code || signal}.`), { code });
}
