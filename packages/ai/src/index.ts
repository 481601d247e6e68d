export { clampThinkingLevel, getSupportedThinkingLevels, THINKING_LEVELS } from "./thinking.ts";
export type * from "./types.ts";
export { addUsage, emptyUsage, priceUsage } from "./usage.ts";
