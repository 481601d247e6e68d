import type { EventOf } from "./events.ts";

interface CoreInputs {
  read: { path: string; offset?: number; limit?: number };
  bash: { command: string; timeout?: number; background?: boolean };
  edit: { path: string; edits: { oldText: string; newText: string }[] };
  write: { path: string; content: string };
  grep: { pattern: string; path?: string; glob?: string };
  find: { pattern: string; path?: string };
  ls: { path?: string };
}

type InputOf<Name> = Name extends keyof CoreInputs ? CoreInputs[Name] : Record<string, unknown>;

/** Narrows a `tool_call` event to one tool, and types its input. For a tool of your own, give the input's type. */
export function isToolCallEventType<Name extends string, Input = InputOf<Name>>(
  name: Name,
  event: EventOf<"tool_call">,
): event is EventOf<"tool_call"> & { toolName: Name; input: Input } {
  return event.toolName === name;
}
