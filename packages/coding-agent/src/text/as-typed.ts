import { basename } from "node:path";

const FILE_BLOCKS = /^<file name="(.*)">\n[\s\S]*?^<\/file>\n+/gmy;
const SKILL_BLOCK = /^<skill name="([^"\n]*)"[\s\S]*\n<\/skill>\s*/;

/** A message as the user wrote it: without the attached files' contents, and with a skill by its name. */
export function asTyped(message: string): { text: string; files: string[] } {
  const files: string[] = [];
  const typed = message.replace(FILE_BLOCKS, (_, path: string) => {
    files.push(basename(path));
    return "";
  });
  return { text: typed.replace(SKILL_BLOCK, "/skill:$1 ").trimEnd(), files };
}

/** What stands for a prompt in a list: its words, or else the names of its files. */
export function promptLabel(message: string): string {
  const { text, files } = asTyped(message);
  return text || files.join(" ");
}
