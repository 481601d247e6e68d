// File contents, kept as git's loose blobs. They are written here and not by `git add`, which would convert line ends,
// run filters, skip nested repositories and give up at the first file that it cannot read.
import { hash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";

const withHeader = (content: Buffer): Buffer => Buffer.concat([Buffer.from(`blob ${content.length}\0`), content]);

export const blobId = (content: Buffer): string => hash("sha1", withHeader(content));

/** Call it only while holding the store's lock. */
export class Objects {
  constructor(private readonly folder: string) {}

  /** `storedId` names a blob that the store holds, loose or in a pack. Content that equals it is not written again. */
  write(content: Buffer, storedId?: string): string {
    const object = withHeader(content);
    const id = hash("sha1", object);
    if (id === storedId || this.size(id) > 0) return id;
    const path = this.path(id);
    const draft = `${path}.tmp`;
    mkdirSync(dirname(path), { recursive: true });
    // zlib would take 16 KB for each small file, which adds up before it is freed.
    const chunkSize = Math.min(object.length + 64, 64 * 1024);
    writeFileSync(draft, deflateSync(object, { level: 1, chunkSize }));
    renameSync(draft, path);
    return id;
  }

  read(id: string): Buffer {
    const object = inflateSync(readFileSync(this.path(id)));
    return object.subarray(object.indexOf(0) + 1);
  }

  size(id: string): number {
    return statSync(this.path(id), { throwIfNoEntry: false })?.size ?? 0;
  }

  keepOnly(ids: Set<string>): void {
    for (const head of readdirSync(this.folder).filter((name) => name.length === 2)) {
      for (const rest of readdirSync(join(this.folder, head))) {
        if (!ids.has(head + rest)) rmSync(this.path(head + rest), { force: true });
      }
    }
  }

  private path(id: string): string {
    return join(this.folder, id.slice(0, 2), id.slice(2));
  }
}
