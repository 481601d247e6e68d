import { runAgentLoop } from "./agent-loop.ts";
import { MessageQueue } from "./message-queue.ts";
import { AgentState } from "./state.ts";
import type { AgentContext, AgentEvent, AgentEventSink, AgentHooks, AgentLoopConfig, AgentMessage } from "./types.ts";

export interface AgentOptions extends AgentHooks {
  initialState?: Partial<Pick<AgentState, "systemPrompt" | "model" | "thinkingLevel" | "messages" | "tools">>;
}

const asMessage = (input: string | AgentMessage): AgentMessage =>
  typeof input === "string" ? { role: "user", content: [{ type: "text", text: input }], timestamp: Date.now() } : input;

/** A conversation that outlives single runs of the loop. */
export class Agent {
  readonly state = new AgentState();
  readonly steeringQueue = new MessageQueue();
  readonly followUpQueue = new MessageQueue();
  readonly #hooks: AgentHooks;
  #subscribers: AgentEventSink[] = [];
  #controller?: AbortController;

  constructor({ initialState, ...hooks }: AgentOptions = {}) {
    Object.assign(this.state, initialState);
    this.#hooks = hooks;
  }

  /** Subscribers are awaited in order, so a slow one slows the run. Returns the way to unsubscribe. */
  subscribe(subscriber: AgentEventSink): () => void {
    this.#subscribers = [...this.#subscribers, subscriber];
    return () => {
      this.#subscribers = this.#subscribers.filter((other) => other !== subscriber);
    };
  }

  prompt(input: string | AgentMessage | AgentMessage[]): Promise<void> {
    return this.#run(() => [input].flat().map(asMessage));
  }

  /** Asks the model again with the history as it is. After a finished answer, a queued message goes first. */
  continue(): Promise<void> {
    return this.#run(() => {
      const last = this.state.messages.at(-1);
      if (last && (last.role !== "assistant" || last.stopReason === "error" || last.stopReason === "aborted"))
        return [];
      const queued = (this.steeringQueue.messages.length > 0 ? this.steeringQueue : this.followUpQueue).take();
      if (queued.length === 0) throw new Error("There is nothing to continue: call prompt().");
      return queued;
    });
  }

  /** Queues a message for the moment when the current turn's tools have finished. */
  steer(message: string | AgentMessage): void {
    this.steeringQueue.add(asMessage(message));
  }

  /** Queues a message for the moment when the agent would stop. */
  followUp(message: string | AgentMessage): void {
    this.followUpQueue.add(asMessage(message));
  }

  hasQueuedMessages(): boolean {
    return this.steeringQueue.messages.length + this.followUpQueue.messages.length > 0;
  }

  abort(): void {
    this.#controller?.abort();
  }

  async #run(prompts: () => AgentMessage[]): Promise<void> {
    if (this.state.isStreaming) throw new Error("The agent is running: use steer() or followUp().");
    const config = this.createLoopConfig();
    const messages = prompts();
    this.#controller = new AbortController();
    this.state.isStreaming = true;
    try {
      const emit = (event: AgentEvent) => this.processEvents(event);
      await runAgentLoop(messages, this.createContextSnapshot(), config, emit, this.#controller.signal);
    } catch (error) {
      // A subscriber threw: leave no request or tool running behind it.
      this.abort();
      throw error;
    } finally {
      this.state.isStreaming = false;
      this.state.streamingMessage = undefined;
    }
  }

  private createContextSnapshot(): AgentContext {
    const { systemPrompt, messages, tools } = this.state;
    return { systemPrompt, messages: [...messages], tools: [...tools] };
  }

  private createLoopConfig(): AgentLoopConfig {
    const { model, thinkingLevel } = this.state;
    if (!model) throw new Error("The agent has no model: set state.model.");
    return {
      ...this.#hooks,
      model,
      reasoning: thinkingLevel,
      getSteeringMessages: () => this.steeringQueue.take(),
      getFollowUpMessages: () => this.followUpQueue.take(),
    };
  }

  private async processEvents(event: AgentEvent): Promise<void> {
    if (event.type === "message_start" || event.type === "message_update") {
      if (event.message.role === "assistant") this.state.streamingMessage = event.message;
    } else if (event.type === "message_end") {
      this.state.streamingMessage = undefined;
      this.state.messages.push(event.message);
    }
    for (const subscriber of this.#subscribers) await subscriber(event);
  }
}
