import type { AgentMessage, Turn } from "@pi/agent";
import { type AssistantMessage, addUsage, emptyUsage, type Usage } from "@pi/ai";
import { uptimeMs } from "../host/clock.ts";
import type { SettledEvent, SettledExtras, Stop } from "../log/events.ts";
import { isWholeReply, textOf } from "../log/messages.ts";
import { Operation } from "./state/operations.ts";

/** A model whose calls are cut off is told so and tries again, at the price of a full-length reply each time. */
const MAX_CUT_OFFS = 8;

/** What follows a run of the agent loop. With no `messages`, the model is asked again with the history as it is. */
export type NextStep =
  | { next: "continue"; messages: AgentMessage[] }
  | { next: "start over"; note: AgentMessage }
  | { next: "fail"; stop: Stop }
  | { next: "settle" };

/** What extensions have asked for, for one prompt only. */
export interface PromptOverrides {
  systemPrompt?: string;
  /** The session's own prompt, as it was when they made `systemPrompt` from it. */
  basePrompt?: string;
  outputSchema?: Record<string, unknown>;
}

/** One prompt from its start until it settles: what it has used, and how far it has come. */
export class PromptRun extends Operation {
  #usage = emptyUsage();
  #turns = 0;
  #lastTurn?: Turn;
  #cutOffsInARow = 0;
  #isSettling = false;
  #overrides: PromptOverrides = {};
  /** The calls whose tool or guard said that the model need not be asked again. */
  readonly #terminatingCalls = new Set<string>();
  readonly #began = uptimeMs();

  get lastTurn(): Turn | undefined {
    return this.#lastTurn;
  }

  get overrides(): PromptOverrides {
    return this.#overrides;
  }

  override get takesMessages(): boolean {
    return !this.#isSettling && !this.stop;
  }

  /** Whether the model has yet to answer the last turn's tool results. */
  get awaitsModel(): boolean {
    const results = this.#lastTurn?.toolResults ?? [];
    return results.some(({ toolCallId }) => !this.#terminatingCalls.has(toolCallId));
  }

  override(changes: PromptOverrides): void {
    this.#overrides = { ...this.#overrides, ...changes };
  }

  addUsage(usage: Usage): void {
    this.#usage = addUsage(this.#usage, usage);
  }

  markTerminating(toolCallId: string): void {
    this.#terminatingCalls.add(toolCallId);
  }

  /** The model will not be asked again. */
  markSettling(): void {
    this.#isSettling = true;
  }

  /** Starts from an answer that an earlier run left unchecked. */
  resumeFrom(answer: AssistantMessage): void {
    this.#lastTurn = { message: answer, toolResults: [] };
  }

  endTurn(turn: Turn): void {
    this.#turns++;
    this.#lastTurn = turn;
    this.#cutOffsInARow = turn.message.stopReason === "length" ? this.#cutOffsInARow + 1 : 0;
    if (this.#cutOffsInARow < MAX_CUT_OFFS) return;
    const error = `${MAX_CUT_OFFS} replies in a row were cut off at the token limit. Raise the model's maxTokens, or ask for less at once.`;
    this.halt({ outcome: "limit", reason: "loop", error });
  }

  toSettledEvent(sessionId: string, extras?: SettledExtras): SettledEvent {
    const reply = this.#lastTurn?.message;
    const isAnswer = reply && isWholeReply(reply) && !this.awaitsModel;
    return {
      type: "agent_settled",
      aborted: this.stop?.outcome === "aborted",
      outcome: "done",
      ...this.stop,
      text: isAnswer ? textOf(reply.content) : "",
      ...extras,
      turns: this.#turns,
      durationMs: Math.round(uptimeMs() - this.#began),
      usage: this.#usage,
      sessionId,
    };
  }
}
