import type { AssistantMessageEvent } from "@pi/ai";
import type { AgentSessionEvent } from "../core/events.ts";

function withoutSnapshot({ partial, ...event }: AssistantMessageEvent): object {
  const block = event.type === "toolcall_start" ? partial.content[event.contentIndex] : undefined;
  return block?.type === "toolCall" ? { ...event, id: block.id, toolName: block.name } : event;
}

/** An event as json and rpc mode send it: an update holds only its delta, and an unknown price is null, not zero. */
export function toWire(event: AgentSessionEvent): object {
  if (event.type === "message_update") {
    const assistantMessageEvent = withoutSnapshot(event.assistantMessageEvent);
    return { type: event.type, usage: event.message.usage, assistantMessageEvent };
  }
  if (event.type === "agent_settled" && event.usage.cost.unknown) {
    return { ...event, usage: { ...event.usage, cost: { total: null, unknown: true } } };
  }
  return event;
}

/** One line of JSON. It escapes the controls that JSON allows bare and that a terminal would act on. */
export function jsonLine(record: unknown): string {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(record).replace(/[\x7f-\x9f]/g, escaped)}\n`;
}
