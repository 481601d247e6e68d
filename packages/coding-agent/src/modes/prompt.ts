import type { PromptOptions } from "../core/agent-session.ts";

/** A prompt from the command line, with what was piped or attached. */
export interface Prompt extends Pick<PromptOptions, "data" | "images"> {
  text: string;
}
