import type { Model, SimpleStreamOptions, ThinkingLevel } from "./types.ts";

export const THINKING_LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"] as const;

export function getSupportedThinkingLevels(model: Model): ThinkingLevel[] {
  if (!model.reasoning) return ["off"];
  return THINKING_LEVELS.filter((level) => {
    const mapped = model.thinkingLevelMap?.[level];
    return level === "xhigh" || level === "max" ? typeof mapped === "string" : mapped !== null;
  });
}

/** The lowest level of this model that is at least `level`, or else its highest. */
export function clampThinkingLevel(model: Model, level: ThinkingLevel): ThinkingLevel {
  const supported = getSupportedThinkingLevels(model);
  const wanted = THINKING_LEVELS.indexOf(level);
  return supported.find((each) => THINKING_LEVELS.indexOf(each) >= wanted) ?? supported.at(-1) ?? "off";
}

/** The level to ask of this model, and the provider's word for it where the model has one of its own. */
export function resolveThinking(model: Model, wanted: ThinkingLevel = "off"): { level: ThinkingLevel; word?: string } {
  const level = clampThinkingLevel(model, wanted);
  return { level, word: model.thinkingLevelMap?.[level] ?? undefined };
}

const BUDGETS = { off: 0, minimal: 1024, low: 2048, medium: 8192, high: 16_384, xhigh: 32_768, max: 65_536 };

/** Tokens to think with, for the APIs that count them. A quarter of the output limit is left for the answer. */
export function thinkingBudget(level: ThinkingLevel, { maxTokens, thinkingBudgets }: SimpleStreamOptions): number {
  return Math.min(thinkingBudgets?.[level] ?? BUDGETS[level], Math.floor((maxTokens ?? Infinity) * 0.75));
}
