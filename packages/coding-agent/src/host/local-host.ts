import { constants } from "node:fs";
import { open, readdir, stat } from "node:fs/promises";
import { requireFile } from "./file-kind.ts";
import type { Host } from "./host.ts";
import { ProcessTree } from "./process-tree.ts";

const CHUNK_BYTES = 64 * 1024;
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

async function* read(path: string): AsyncGenerator<Buffer> {
  requireFile(path, await stat(path));
  // Some files of the kernel pass for regular ones and still block.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    while (true) {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(CHUNK_BYTES), 0, CHUNK_BYTES, null);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}

/** This machine, with the user's own rights. What it starts is killed when this process exits, at the latest. */
export function createLocalHost(): Host {
  const host: Host = {
    stat: (path) => stat(path),
    readDir: (path) => readdir(path, { withFileTypes: true }),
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
