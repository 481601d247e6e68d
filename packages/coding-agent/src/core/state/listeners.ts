import type { AgentSessionEvent } from "../../log/events.ts";

export type Listener = (event: AgentSessionEvent) => void | Promise<void>;

/** Those who have subscribed to a session. */
export class Listeners {
  /** Replaced on each change, so that subscribing during an event does not disturb its delivery. */
  #all: Listener[] = [];

  constructor(private readonly onThrow: (error: unknown) => void) {}

  /** Returns a function that unsubscribes. */
  add(listener: Listener): () => void {
    this.#all = [...this.#all, listener];
    return () => {
      this.#all = this.#all.filter((other) => other !== listener);
    };
  }

  /** Awaits each listener in order. It never rejects, and a listener that throws does not silence the others. */
  async emit(event: AgentSessionEvent): Promise<void> {
    for (const listener of this.#all) {
      try {
        // Most listeners return nothing, and an await for each would slow a stream of deltas.
        const pending = listener(event);
        if (pending) await pending;
      } catch (error) {
        this.onThrow(error);
      }
    }
  }

  clear(): void {
    this.#all = [];
  }
}
