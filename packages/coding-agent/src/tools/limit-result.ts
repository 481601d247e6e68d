import type { AgentToolResult } from "@pi/agent";
import { messageOf } from "../errors.ts";
import { TempFile } from "../host/temp-file.ts";
import { formatBytes } from "../text/format.ts";
import { PAGE, truncateHead } from "../text/truncate.ts";
import { textResult } from "./call.ts";

type Block = AgentToolResult["content"][number];

/** Holds any tool's result to 2,000 lines or 50 KB, saving the rest to a file, and fits its images for providers. */
export async function limitResult<T extends AgentToolResult>(result: T, autoResize = true): Promise<T> {
  const content: Block[] = [];
  for (const block of result.content) content.push(await fitBlock(block, autoResize));
  const text = content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
  if (!truncateHead(text).truncated) return { ...result, content };

  const page = truncateHead(text, PAGE);
  const shown = `The first ${page.outputLines} of ${page.totalLines} lines (${formatBytes(page.outputBytes)} of ${formatBytes(page.totalBytes)}).`;
  const limited = textResult(page.content, [`${shown} ${save(text)}`]);
  return { ...result, content: [...limited.content, ...content.filter((block) => block.type === "image")] };
}

function save(text: string): string {
  try {
    return `Full output: ${TempFile.holding("output", text).path}`;
  } catch (error) {
    return `The rest could not be saved (${messageOf(error)}), so ask for less.`;
  }
}

async function fitBlock(block: Block, autoResize: boolean): Promise<Block> {
  if (block.type !== "image") return block;
  const { fitImage } = await import("./content/image.ts");
  try {
    return (await fitImage(Buffer.from(block.data, "base64"), "The tool's image", autoResize)).image;
  } catch (error) {
    return { type: "text", text: `[${messageOf(error)}]` };
  }
}
