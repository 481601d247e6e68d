import type { AgentContext, AgentEventSink, AgentLoopConfig, AgentMessage } from "./types.ts";

/** What every stage of one run works with. `context.messages` grows as the run goes. */
export interface Run {
  context: AgentContext;
  config: AgentLoopConfig;
  emit: AgentEventSink;
  signal?: AbortSignal;
}

export async function appendMessage(run: Run, message: AgentMessage): Promise<void> {
  await run.emit({ type: "message_start", message });
  run.context.messages.push(message);
  await run.emit({ type: "message_end", message });
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
