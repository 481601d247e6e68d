import type { Dirent, Stats } from "node:fs";
import type { Readable, Writable } from "node:stream";
import type { WriteOptions, WriteResult } from "./atomic-write.ts";

/** The one door through which tools reach files and processes. Paths are absolute. */
export interface Host {
  /** Follows symbolic links. */
  stat(path: string): Promise<Stats>;
  readDir(path: string): Promise<Dirent[]>;
  /** The bytes of a regular file, piece by piece. Stop iterating to stop reading. */
  read(path: string): AsyncIterable<Buffer>;
  /** Leaves the old file or the new one, and makes missing folders. */
  write(path: string, data: Uint8Array, options?: WriteOptions): Promise<WriteResult>;
  /** Starts a program with no terminal, as the root of a process tree of its own. Rejects if it cannot start. */
  spawn(program: string, args: string[], options: SpawnOptions): Promise<HostProcess>;
  /** Ends every process tree that this host started. */
  dispose(): Promise<void>;
}

export interface SpawnOptions {
  cwd: string;
  /** The whole environment. */
  env: NodeJS.ProcessEnv;
  /** Without it the program reads an empty input. */
  stdin?: boolean;
  /** Where the system allows, errors arrive on `stdout` too, in the order they were written. */
  mergeOutput?: boolean;
  /** The program does not keep this process alive, and does not outlive it. */
  background?: boolean;
}

export interface Exit {
  code: number | undefined;
  signal?: NodeJS.Signals;
}

export interface HostProcess {
  pid: number;
  stdin?: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Settles once the program has ended and its output has been read, even if a child still holds the pipes. */
  exited: Promise<Exit>;
  /** Sends the whole tree SIGTERM, then SIGKILL. */
  stop(): Promise<void>;
}
