import type { AssistantMessage, Model, ThinkingLevel } from "@pi/ai";
import type { AgentMessage, AgentTool } from "./types.ts";

/** The setters copy their arrays, so that a caller's later changes cannot reach into a run. */
export class AgentState {
  systemPrompt = "";
  model?: Model;
  thinkingLevel: ThinkingLevel = "off";
  isStreaming = false;
  /** The reply that is arriving now. */
  streamingMessage?: AssistantMessage;
  #messages: AgentMessage[] = [];
  #tools: AgentTool[] = [];

  get messages(): AgentMessage[] {
    return this.#messages;
  }

  set messages(messages: AgentMessage[]) {
    this.#messages = [...messages];
  }

  get tools(): AgentTool[] {
    return this.#tools;
  }

  set tools(tools: AgentTool[]) {
    this.#tools = [...tools];
  }
}
