import type { AgentMessage } from "./types.ts";

export type QueueMode = "all" | "one-at-a-time";

/** Messages that wait for the loop to take them. */
export class MessageQueue {
  mode: QueueMode = "one-at-a-time";
  #messages: AgentMessage[] = [];

  get messages(): readonly AgentMessage[] {
    return this.#messages;
  }

  add(message: AgentMessage): void {
    this.#messages.push(message);
  }

  /** Removes what the next turn should get. */
  take(): AgentMessage[] {
    return this.mode === "all" ? this.clear() : this.#messages.splice(0, 1);
  }

  clear(): AgentMessage[] {
    return this.#messages.splice(0);
  }
}
