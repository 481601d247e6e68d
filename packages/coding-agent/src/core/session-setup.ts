// Fills a session with tools, extensions and history: at its start, and again after /reload, /new or /resume.
import { createAllToolDefinitions } from "../tools/index.ts";
import type { AgentSession } from "./agent-session.ts";
import { loadExtensions } from "./extension/bind.ts";

/** Registers the core tools and runs the factories that the resource loader holds. */
export async function loadResources(session: AgentSession): Promise<void> {
  const { settings, agent } = session;
  agent.steeringQueue.mode = settings.steeringMode;
  agent.followUpQueue.mode = settings.followUpMode;
  session.extensions.clear();
  session.host = session.baseHost;
  session.tools.reset(createAllToolDefinitions(session.cwd), settings.defaultTools);
  await loadExtensions(session);
}

/** Makes the log's current branch the conversation. */
export function loadHistory(session: AgentSession): void {
  const { messages, ...recorded } = session.sessionManager.buildSessionContext();
  session.agent.state.messages = messages;
  session.choice.recorded = recorded;
}
