import type { ImageContent } from "@pi/ai";
import { BYTES_PER_TOKEN, textTokens } from "../../core/recovery/context-size.ts";
import { UserError } from "../../errors.ts";
import type { Host } from "../../host/host.ts";
import { openContent } from "../../tools/content/open.ts";
import { withPath } from "../../tools/paths.ts";
import { fitText, refusePastLimit, type TextOptions } from "./fit-text.ts";
import type { Stdin } from "./stdin.ts";

export interface AttachOptions extends Pick<TextOptions, "canRead" | "signal" | "notify"> {
  cwd: string;
  /** What is left of the model's window. Half of it may be filled. */
  freeTokens: number;
  /** The `images.autoResize` setting. */
  autoResize?: boolean;
}

export interface Attachment {
  text: string;
  images: ImageContent[];
  /** An estimate for the text. */
  tokens: number;
}

const attachment = (text: string, images: ImageContent[] = []): Attachment => ({
  text,
  images,
  tokens: textTokens(text),
});
const roomFor = ({ freeTokens }: AttachOptions) => Math.max(0, Math.floor((freeTokens / 2) * BYTES_PER_TOKEN));

export function attachFile(host: Host, name: string, options: AttachOptions): Promise<Attachment> {
  return withPath({ cwd: options.cwd, host }, "attach", name, async (path) => {
    const stats = await host.stat(path);
    if (stats.isDirectory()) throw new UserError(`Cannot attach ${name}: it is a folder. Name the files in it.`);
    if (!stats.isFile())
      throw new UserError(`Cannot attach ${name}: it is a pipe or device. Send it to standard input.`);
    refusePastLimit(stats.size, name);

    const label = (text: string) => `<file name=${JSON.stringify(path)}>\n${text}</file>\n`;
    const content = await openContent(host.read(path), name, options.autoResize);
    if ("image" in content) return attachment(label(`[Attached as an image: ${content.summary}]\n`), [content.image]);
    const text = await fitText(content.utf8, { ...options, name, path, room: roomFor(options) });
    return attachment(label(text === "" || text.endsWith("\n") ? text : `${text}\n`));
  });
}

export async function attachStdin({ chunks, size }: Stdin, options: AttachOptions): Promise<Attachment> {
  const name = "Standard input";
  refusePastLimit(size, name);
  const content = await openContent(chunks, name, options.autoResize);
  if ("image" in content) return attachment("", [content.image]);
  return attachment(await fitText(content.utf8, { ...options, name, room: roomFor(options) }));
}
