import type { Model, ThinkingLevel } from "./types.ts";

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
