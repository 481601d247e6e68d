import { closeSync, constants, openSync, readdirSync, readSync, statSync } from "node:fs";
import { requireFile } from "./file-kind.ts";
import type { Host } from "./host.ts";
import { ProcessTree } from "./process-tree.ts";

const CHUNK_BYTES = 64 * 1024;
const SMALL_CHUNK_BYTES = 8 * 1024;
const SWEEP_MS = 10_000;

/** The trees of every host that may still have a member. */
const running = new Map<ProcessTree, Host>();
let sweeper: NodeJS.Timeout | undefined;

function track(tree: ProcessTree, host: Host): void {
  running.set(tree, host);
  if (sweeper) return;
  process.on("exit", () => ProcessTree.signal([...running.keys()], "SIGKILL"));
  // Empty trees are forgotten long before the system hands their numbers out again.
  sweeper = setInterval(() => {
    const alive = new Set(ProcessTree.alive([...running.keys()]));
    for (const known of running.keys()) if (!alive.has(known)) running.delete(known);
  }, SWEEP_MS).unref();
}

/** For a program that has ended and is known to leave no process behind. Looking for one means reading all there are. */
export function forgetProcess(pid: number): void {
  for (const tree of running.keys()) if (tree.root === pid) running.delete(tree);
}

/** The calls are synchronous: for a source file, each trip through the thread pool costs more than the reading. */
async function* read(path: string): AsyncGenerator<Buffer> {
  const stats = statSync(path);
  requireFile(path, stats);
  // Thousands of large buffers for small files would keep the garbage collector busy.
  const chunkBytes = stats.size > 0 && stats.size < SMALL_CHUNK_BYTES ? SMALL_CHUNK_BYTES : CHUNK_BYTES;
  // Some files of the kernel pass for regular ones and still block.
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    for (let chunks = 0; ; chunks++) {
      const buffer = Buffer.allocUnsafe(chunkBytes);
      const length = readSync(file, buffer);
      if (length === 0) return;
      yield buffer.subarray(0, length);
      // Signals and timers get their turn during a long file.
      if (chunks > 0) await new Promise(setImmediate);
    }
  } finally {
    closeSync(file);
  }
}

/** This machine, with the user's own rights. What it starts is killed when this process exits, at the latest. */
export function createLocalHost(): Host {
  const host: Host = {
    stat: async (path) => statSync(path),
    readDir: async (path) => readdirSync(path, { withFileTypes: true }),
    read,
    async write(path, data, options) {
      const { writeAtomic } = await import("./atomic-write.ts");
      return writeAtomic(path, data, options);
    },
    async spawn(program, args, options) {
      const { spawnProcess } = await import("./spawn.ts");
      return spawnProcess(program, args, options, (tree) => track(tree, host));
    },
    async dispose() {
      const own = [...running].flatMap(([tree, owner]) => (owner === host ? [tree] : []));
      await ProcessTree.stop(own);
      for (const tree of own) running.delete(tree);
    },
  };
  return host;
}
