// The SDK. Every name here is a promise; docs/sdk.md describes them.
export { getAgentDir } from "./core/config/paths.ts";
export type { Settings } from "./core/config/settings.ts";
export { SettingsManager } from "./core/config/settings-manager.ts";
export type { AgentSessionEvent, SettledEvent } from "./core/events.ts";
export type { ExtensionAPI, ExtensionFactory } from "./core/extension/api.ts";
export type { ExtensionCommandContext, ExtensionContext } from "./core/extension/context.ts";
export type { ExtensionEvent } from "./core/extension/events.ts";
export { isToolCallEventType } from "./core/extension/tool-events.ts";
export type { ExtensionUIContext } from "./core/extension/ui.ts";
export { ModelRuntime } from "./core/model/model-runtime.ts";
export { DefaultResourceLoader, type ResourceLoader } from "./core/resources/resource-loader.ts";
export type { SessionEntry } from "./core/session/entries.ts";
export { SessionManager } from "./core/session/session-manager.ts";
export { defineTool, type ToolDefinition } from "./core/tool-definition.ts";
export type { Host } from "./host/host.ts";
export type { CreateAgentSessionOptions } from "./sdk.ts";
export { type AgentSession, createAgentSession, type PromptOptions } from "./sdk-session.ts";
export {
  createBashTool,
  createCodingTools,
  createEditTool,
  createFindTool,
  createGrepTool,
  createLsTool,
  createReadOnlyTools,
  createReadTool,
  createWriteTool,
} from "./tools/definitions.ts";
