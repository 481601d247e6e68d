import type { ChildProcess } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { uptimeMs } from "./clock.ts";

const GRACE_MS = 2000;
const POLL_MS = 25;

interface Row {
  pid: number;
  parent: number;
  /** The session on Linux, which also holds the groups that `timeout` or job control make; elsewhere the group. */
  leader: number;
}

const run = (program: string, ...args: string[]) =>
  process.getBuiltinModule("node:child_process").spawnSync(program, args, { encoding: "utf8" }).stdout ?? "";

function linuxRow(name: string): Row[] {
  try {
    const stat = readFileSync(`/proc/${name}/stat`, "latin1");
    const [state, parent, , session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ", 4);
    return state === "Z" ? [] : [{ pid: Number(name), parent: Number(parent), leader: Number(session) }];
  } catch {
    return []; // It ended after the listing, or this is no process at all.
  }
}

function listProcesses(): Row[] {
  if (process.platform === "win32") return [];
  if (process.platform === "linux") return readdirSync("/proc").flatMap((name) => (+name > 0 ? linuxRow(name) : []));
  const rows = run("/bin/ps", "-A", "-o", "pid=,ppid=,pgid=,stat=").matchAll(/(\d+) +(\d+) +(\d+) +[^Z\s]/g);
  return [...rows].map((row) => ({ pid: Number(row[1]), parent: Number(row[2]), leader: Number(row[3]) }));
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already, or belongs to another user by now.
  }
}

/** A process that leads a session of its own, with all that it starts. A daemon that has detached is not part of it. */
export class ProcessTree {
  #rootExited = false;
  /** The members at the last look: one that has left the session is only found through its parent, while that lives. */
  #known = new Set<number>();
  #watcher: ChildProcess | undefined;

  constructor(readonly root: number) {}

  markExited(): void {
    this.#rootExited = true;
  }

  /** Ends the tree's group even if this process is killed outright: a small shell waits for its input to close. */
  watch(): void {
    if (process.platform === "win32") return;
    const { spawn } = process.getBuiltinModule("node:child_process");
    const script = `read line; kill -s KILL -- -${this.root}`;
    this.#watcher = spawn("/bin/sh", ["-c", script], { cwd: "/", detached: true, stdio: ["pipe", "ignore", "ignore"] });
    // Without a watcher, the tree still ends on every other way out.
    this.#watcher.on("error", () => {}).unref();
  }

  #members(rows: Row[]): number[] {
    // Once the tree is empty its number is free, and a stranger may get it.
    if (this.#rootExited && rows.some(({ pid }) => pid === this.root)) return [];
    const found = new Set<number>();
    for (const { pid, leader } of rows) if (leader === this.root || this.#known.has(pid)) found.add(pid);
    for (const member of found) for (const { pid, parent } of rows) if (parent === member) found.add(pid);
    this.#known = found;
    return [...found];
  }

  static alive(trees: ProcessTree[]): ProcessTree[] {
    const rows = trees.length > 0 ? listProcesses() : [];
    const alive = trees.filter((tree) => tree.#members(rows).length > 0 || !tree.#rootExited);
    for (const tree of trees) if (!alive.includes(tree)) tree.#watcher?.kill();
    return alive;
  }

  static signal(trees: ProcessTree[], signal: NodeJS.Signals): void {
    const rows = trees.length > 0 ? listProcesses() : [];
    for (const tree of trees) {
      const members = tree.#members(rows);
      if (process.platform === "win32" && !tree.#rootExited) run("taskkill", "/T", "/F", "/PID", String(tree.root));
      for (const pid of members) send(pid, signal);
      // The group also holds what was forked since the listing.
      if (signal === "SIGKILL" && members.length > 0) send(-tree.root, signal);
      if (signal === "SIGKILL") tree.#watcher?.kill();
    }
  }

  /** Asks the trees to end, and kills what is left after a short wait. */
  static async stop(trees: ProcessTree[]): Promise<void> {
    let left = ProcessTree.alive(trees);
    ProcessTree.signal(left, "SIGTERM");
    for (const deadline = uptimeMs() + GRACE_MS; left.length > 0 && uptimeMs() < deadline; ) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      left = ProcessTree.alive(left);
    }
    ProcessTree.signal(left, "SIGKILL");
  }
}
