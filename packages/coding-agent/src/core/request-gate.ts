import type { AgentMessage } from "@pi/agent";
import { addUsage, emptyUsage, type Usage } from "@pi/ai";
import type { AgentSession } from "./agent-session.ts";
import type { Job } from "./job.ts";
import { needsCompaction } from "./recovery/compaction-plan.ts";
import type { ToolDefinition } from "./tool-definition.ts";

/** What must hold before each request to a model: an agent that is up to date, room in the window, no limit reached. */
export class RequestGate {
  private readonly totals = { requests: 0, usage: emptyUsage() };
  private offeredTools?: ToolDefinition[];

  constructor(private readonly session: AgentSession) {}

  /** Readies the agent for a run with the `next` messages, or takes them out if it adds them itself. */
  async open(job: Job, next: AgentMessage[]): Promise<boolean> {
    const { session } = this;
    const { state } = session.agent;
    await session.appendNow(session.inbox.afterTurn.splice(0));
    this.offeredTools = session.tools.active;
    state.tools = this.offeredTools.map((tool) => session.toolHooks.wrap(tool));
    state.systemPrompt = session.systemPrompt;
    state.model = session.model;
    state.thinkingLevel = session.thinkingLevel;
    if (this.isNearlyFull(next) && (await this.allows(job))) {
      // The prompt goes on disk before any request, a summary's too.
      await session.appendNow(next.splice(0));
      await session.recovery.compact(job, "threshold");
    }
    return this.allows(job);
  }

  /** The loop's `shouldStop`: ends the run at a turn's end whenever something must happen outside it. */
  async shouldStop(): Promise<boolean> {
    const { job, agent, tools, model, thinkingLevel, inbox } = this.session;
    if (!job || !(job.awaitsModel || agent.hasQueuedMessages())) return true;
    const isStale =
      this.offeredTools !== tools.active || agent.state.model !== model || agent.state.thinkingLevel !== thinkingLevel;
    return isStale || inbox.afterTurn.length > 0 || this.isNearlyFull() || !(await this.allows(job));
  }

  /** Lets the extensions, the limits among them, refuse the next request. */
  async allows(job: Job): Promise<boolean> {
    if (!job.stop) await this.session.extensions.emit({ type: "before_model_request", ...this.totals });
    return !job.stop;
  }

  count(job: Job, usage: Usage, requests: number): void {
    job.usage = addUsage(job.usage, usage);
    this.totals.usage = addUsage(this.totals.usage, usage);
    this.totals.requests += requests;
  }

  private isNearlyFull(next: AgentMessage[] = []): boolean {
    const { systemPrompt, tools, model, messages: history } = this.session.agent.state;
    const messages = next.length > 0 ? [...history, ...next] : history;
    return !!model && needsCompaction({ systemPrompt, tools, messages }, model, this.session.settings);
  }
}
