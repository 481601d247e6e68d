export { type Static, type TSchema, Type } from "@sinclair/typebox";
export { streamFromChunks } from "./builder.ts";
export { createAssistantMessageEventStream } from "./event-stream.ts";
export { lazyStream } from "./lazy-stream.ts";
export type {
  AnthropicOptions,
  BedrockOptions,
  CompletionsOptions,
  GoogleOptions,
  ResponsesOptions,
} from "./providers/options.ts";
export { reportsCost } from "./providers/reported-cost.ts";
export {
  completeSimple,
  httpFetch,
  streamAnthropic,
  streamBedrock,
  streamGoogle,
  streamOpenAICompletions,
  streamOpenAIResponses,
  streamSimple,
} from "./stream.ts";
export { StringEnum } from "./string-enum.ts";
export { clampThinkingLevel, getSupportedThinkingLevels, THINKING_LEVELS } from "./thinking.ts";
export type * from "./types.ts";
export { addUsage, emptyUsage, priceUsage } from "./usage.ts";
