import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

export interface ContextFile {
  path: string;
  content: string;
}

const NAMES = ["AGENTS.override.md", "AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD"];

const fromRoot = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [...fromRoot(dirname(folder)), folder];

/** The user's own instructions, then one file from each folder between the root and `cwd`. */
export function loadContextFiles(cwd: string, agentDir: string): ContextFile[] {
  return [...new Set([agentDir, ...fromRoot(cwd)])].flatMap((folder) => {
    const path = NAMES.map((name) => join(folder, name)).find((file) =>
      statSync(file, { throwIfNoEntry: false })?.isFile(),
    );
    return path ? [{ path, content: new TextDecoder().decode(readFileSync(path)) }] : [];
  });
}
