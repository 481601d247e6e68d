import { UserError } from "../../errors.ts";
import { formatBytes } from "../../text/format.ts";
import { type FittedImage, fitImage } from "./image.ts";
import { imageType } from "./image-header.ts";
import { asUtf8 } from "./text.ts";

const SIGNATURE_BYTES = 32;
const MAX_IMAGE_FILE_BYTES = 64 * 1024 * 1024;

type Content = FittedImage | { utf8: AsyncIterable<Buffer> };

/** Tells an image from text by its first bytes. An image is read whole; text is left to be streamed. */
export async function openContent(source: AsyncIterable<Buffer>, name: string, autoResize = true): Promise<Content> {
  const iterator = source[Symbol.asyncIterator]();
  let head: Buffer = Buffer.alloc(0);
  while (head.length < SIGNATURE_BYTES) {
    const next = await iterator.next();
    if (next.done) break;
    head = head.length === 0 ? next.value : Buffer.concat([head, next.value]);
  }
  async function* chunks() {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  if (!imageType(head)) return { utf8: asUtf8(chunks(), name) };
  return fitImage(await readAll(chunks(), MAX_IMAGE_FILE_BYTES, name), name, autoResize);
}

/** With the `expected` size, the bytes are held once rather than as pieces and as their sum. */
export async function readAll(source: AsyncIterable<Buffer>, maxBytes: number, name: string, expected = 0) {
  let all = Buffer.allocUnsafe(expected);
  let size = 0;
  for await (const chunk of source) {
    if (size + chunk.length > maxBytes)
      throw new UserError(`${name} is over the limit of ${formatBytes(maxBytes)}. Use a smaller one.`);
    if (size + chunk.length > all.length) all = Buffer.concat([all], 2 * size + chunk.length);
    size += chunk.copy(all, size);
  }
  return all.subarray(0, size);
}
