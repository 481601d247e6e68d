import type { AgentSession } from "../../core/agent-session.ts";
import { UserError } from "../../errors.ts";
import type { Interrupt } from "../interrupt.ts";
import type { Prompt } from "../prompt.ts";

export interface InteractiveOptions {
  /** From the command line, to send at once. */
  prompts: Prompt[];
  /** Open the session picker first. */
  resume: boolean;
  warnings: string[];
  interrupt: Interrupt;
}

/** Asks whether to load a project's own resources, and saves the answer if the user wants that. */
export async function askTrust(_project: { cwd: string; agentDir: string; resources: string[] }): Promise<boolean> {
  return false;
}

export class InteractiveMode {
  constructor(
    readonly session: AgentSession,
    readonly options: InteractiveOptions,
  ) {}

  /** Resolves with the exit code. */
  async run(): Promise<number> {
    throw new UserError("The terminal interface is not built yet. Use pi -p.");
  }
}
