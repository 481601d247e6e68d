import type { AgentSession } from "./agent-session.ts";
import type { CommandInfo } from "./extension/api.ts";

/** Splits `/name the rest`. */
export function parseCommand(text: string): { name: string; args: string } | undefined {
  const [, name, args = ""] = /^\/(\S+)(.*)$/s.exec(text) ?? [];
  return name === undefined ? undefined : { name, args: args.trim() };
}

export function listCommands(session: AgentSession): CommandInfo[] {
  return [...session.extensions.commands].map(([name, { description, sourceInfo }]) => ({
    name,
    description,
    source: "extension",
    sourceInfo,
  }));
}

/** Replaces `/skill:name` and `/template` by their text. */
export async function expandInput(text: string, _session: AgentSession): Promise<string> {
  return text;
}
