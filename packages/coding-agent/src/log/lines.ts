import { closeSync, openSync, readSync, statSync } from "node:fs";
import { requireFile } from "../host/file-kind.ts";

const BLOCK_BYTES = 64 * 1024;
const LINE_FEED = 0x0a;

interface Line {
  /** Without the line feed. Overwritten when the next line is read. */
  bytes: Buffer;
  offset: number;
}

/** Judges the line between two positions of a block. */
export type LineTest = (start: number, end: number) => boolean;

/**
 * The lines of a file that begin at an offset from `from` up to `to`. Memory is that of the longest one.
 * `unwantedIn` gets each block that is read, and tells which of its lines to pass over.
 */
export function* readLines(
  path: string,
  from = 0,
  to = Infinity,
  unwantedIn?: (block: Buffer) => LineTest,
): Generator<Line> {
  requireFile(path, statSync(path));
  const fd = openSync(path, "r");
  try {
    let buffer = Buffer.allocUnsafe(BLOCK_BYTES);
    // One byte early, to learn whether `from` is the start of a line.
    let offset = Math.max(0, from - 1);
    let held = 0;
    for (;;) {
      if (held === buffer.length) buffer = Buffer.concat([buffer], held * 2);
      const count = readSync(fd, buffer, held, buffer.length - held, offset + held);
      const block = buffer.subarray(0, held + count);
      const isUnwanted = unwantedIn?.(block);
      let start = 0;
      while (start < block.length) {
        if (offset + start >= to) return;
        let end = block.indexOf(LINE_FEED, start);
        if (end === -1 && count > 0) break;
        if (end === -1) end = block.length;
        const isWanted = offset + start >= from && !isUnwanted?.(start, end);
        if (isWanted) yield { bytes: block.subarray(start, end), offset: offset + start };
        start = end + 1;
      }
      if (count === 0) return;
      held = block.copy(buffer, 0, start);
      offset += start;
    }
  } finally {
    closeSync(fd);
  }
}
