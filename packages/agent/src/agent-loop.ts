import { appendMessage, type Run } from "./run.ts";
import { streamAssistantResponse } from "./stream-response.ts";
import { executeToolCalls } from "./tool-calls.ts";
import type { AgentContext, AgentEventSink, AgentLoopConfig, AgentMessage } from "./types.ts";

/** Adds `prompts` to a copy of `context` and runs until the model is done. Returns the new messages. */
export async function runAgentLoop(
  prompts: AgentMessage[],
  context: AgentContext,
  config: AgentLoopConfig,
  emit: AgentEventSink,
  signal?: AbortSignal,
): Promise<AgentMessage[]> {
  const run: Run = { context: { ...context, messages: [...context.messages] }, config, emit, signal };
  const known = context.messages.length;
  await emit({ type: "agent_start" });
  await runLoop(run, prompts);
  const messages = run.context.messages.slice(known);
  await emit({ type: "agent_end", messages });
  return messages;
}

async function runLoop(run: Run, prompts: AgentMessage[]): Promise<void> {
  const { config, emit, signal } = run;
  const steering = async () => (await config.getSteeringMessages?.()) ?? [];
  let pending = prompts.length > 0 ? prompts : await steering();

  while (true) {
    let modelHasWork = true;
    while (modelHasWork) {
      await emit({ type: "turn_start" });
      for (const message of pending) await appendMessage(run, message);
      const message = await streamAssistantResponse(run);
      const toolResults = await executeToolCalls(run, message);
      await emit({ type: "turn_end", message, toolResults });

      const failed = message.stopReason === "error" || message.stopReason === "aborted";
      if (failed || signal?.aborted || (await config.shouldStop?.({ message, toolResults }))) return;
      pending = await steering();
      modelHasWork = toolResults.length > 0 || pending.length > 0;
    }

    pending = (await config.getFollowUpMessages?.()) ?? [];
    if (pending.length === 0) return;
  }
}
