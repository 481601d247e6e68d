import type { AssistantMessage, AssistantMessageEventStream, Message, StreamFn } from "@pi/ai";
import { messageOf, type Run } from "./run.ts";
import type { AgentMessage } from "./types.ts";

let defaultStreamFn: StreamFn | undefined;

/** The stream function of every agent that is not given its own. */
export function setDefaultStreamFn(streamFn: StreamFn | undefined): void {
  defaultStreamFn = streamFn;
}

const isLlmMessage = (message: AgentMessage): message is Message =>
  message.role === "user" || message.role === "assistant" || message.role === "toolResult";

async function openStream({ context, config, signal }: Run): Promise<AssistantMessageEventStream> {
  const streamFn = config.streamFn ?? defaultStreamFn;
  if (!streamFn) throw new Error("No stream function: pass streamFn or call setDefaultStreamFn.");
  const history = (await config.transformContext?.([...context.messages], signal)) ?? context.messages;
  const messages = (await config.convertToLlm?.(history)) ?? history.filter(isLlmMessage);
  const apiKey = await config.getApiKey?.(config.model.provider);
  const request = { systemPrompt: context.systemPrompt, messages, tools: context.tools };
  return streamFn(config.model, request, { reasoning: config.reasoning, apiKey, signal });
}

/** The reply that stands in when a hook throws or a stream function breaks its contract. */
function failedReply({ config: { model }, signal }: Run, error: unknown): AssistantMessage {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  return {
    role: "assistant",
    content: [],
    api: model.api,
    provider: model.provider,
    model: model.id,
    usage: { ...none, totalTokens: 0, cost: { ...none, total: 0 } },
    stopReason: signal?.aborted ? "aborted" : "error",
    errorMessage: messageOf(error),
    timestamp: Date.now(),
  };
}

/** A reply that broke off makes no calls: they could never run, and a call without a result wedges a history. */
function withoutDeadCalls(message: AssistantMessage): AssistantMessage {
  if (message.stopReason !== "error" && message.stopReason !== "aborted") return message;
  return { ...message, content: message.content.filter((block) => block.type !== "toolCall") };
}

/** The loop's only contact with the model layer. */
export async function streamAssistantResponse(run: Run): Promise<AssistantMessage> {
  const { messages } = run.context;
  const slot = messages.length;
  let message: AssistantMessage;
  let emitting = false;
  try {
    const stream = await openStream(run);
    for await (const event of stream) {
      if (event.type === "done" || event.type === "error") continue;
      const isFirst = messages.length === slot;
      messages[slot] = event.partial;
      emitting = true;
      if (isFirst) await run.emit({ type: "message_start", message: event.partial });
      if (event.type !== "start") {
        await run.emit({ type: "message_update", message: event.partial, assistantMessageEvent: event });
      }
      emitting = false;
    }
    message = withoutDeadCalls(await stream.result());
  } catch (error) {
    // A subscriber's throw is the application's bug, not the model's failure.
    if (emitting) throw error;
    message = failedReply(run, error);
  }
  if (messages.length === slot) await run.emit({ type: "message_start", message });
  messages[slot] = message;
  await run.emit({ type: "message_end", message });
  return message;
}
