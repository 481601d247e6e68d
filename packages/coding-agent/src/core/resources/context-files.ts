import { dirname } from "node:path";
import { messageOf } from "../../errors.ts";
import { findMarkdown, readTextFile } from "./text-file.ts";

export interface ContextFile {
  path: string;
  content: string;
}

export const foldersFromRoot = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [...foldersFromRoot(dirname(folder)), folder];

/** The user's own instructions, then one file from each folder between the root and `cwd`. */
export function loadContextFiles(cwd: string, agentDir: string, warnings: string[]): ContextFile[] {
  return [...new Set([agentDir, ...foldersFromRoot(cwd)])].flatMap((folder) => {
    const path =
      findMarkdown(folder, "AGENTS.override") ?? findMarkdown(folder, "AGENTS") ?? findMarkdown(folder, "CLAUDE");
    try {
      const content = path && readTextFile(path);
      return path && content?.trim() ? [{ path, content }] : [];
    } catch (error) {
      warnings.push(`${messageOf(error)}. The model does not get these instructions.`);
      return [];
    }
  });
}
