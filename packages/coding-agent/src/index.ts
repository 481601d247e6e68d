export type { AgentSession, PromptOptions } from "./core/agent-session.ts";
export type { AgentSessionEvent } from "./core/events.ts";
export * from "./core/extension/api.ts";
export { DefaultResourceLoader, type ResourceLoader } from "./core/resources/resource-loader.ts";
export { type CreateAgentSessionOptions, createAgentSession } from "./sdk.ts";
