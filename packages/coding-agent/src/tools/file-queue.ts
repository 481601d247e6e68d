import { resolve } from "node:path";
import { realPath } from "../host/real-path.ts";

const queues = new Map<string, Promise<unknown>>();

/** Runs `work` once no other change to this file, by any of its symbolic links, is under way in this process. */
export async function withFileMutationQueue<T>(path: string, work: () => Promise<T>): Promise<T> {
  // `work` meets the same fault and reports it.
  const key = await realPath(path).catch(() => resolve(path));
  const turn = (queues.get(key) ?? Promise.resolve()).then(work, work);
  queues.set(key, turn);
  try {
    return await turn;
  } finally {
    if (queues.get(key) === turn) queues.delete(key);
  }
}
