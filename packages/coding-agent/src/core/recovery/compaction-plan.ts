/** When to compact, and where to cut. */
import type { AgentContext, AgentMessage } from "@pi/agent";
import type { Model } from "@pi/ai";
import { DEFAULT_SETTINGS, type Settings } from "../config/settings.ts";
import type { CompactionReason } from "../events.ts";
import type { SessionManager } from "../session/session-manager.ts";
import { contextTokens, estimateAll, estimateTokens, fixedTokens } from "./context-size.ts";
import { type FileOperations, fileOperations } from "./file-ops.ts";

export interface CompactionSettings {
  enabled: boolean;
  reserveTokens: number;
  keepRecentTokens: number;
}

export interface CompactionPreparation {
  /** Empty when nothing is kept. */
  firstKeptEntryId: string;
  messagesToSummarize: AgentMessage[];
  /** When the cut falls inside the work on one prompt: that prompt and what followed it, up to the cut. */
  turnPrefixMessages: AgentMessage[];
  isSplitTurn: boolean;
  tokensBefore: number;
  previousSummary?: string;
  fileOps: FileOperations;
  settings: CompactionSettings;
}

/** The settings for one model. The default reserve suits large windows, so it shrinks to a quarter of a small one. */
function settingsFor({ provider, id, contextWindow }: Model, { compaction }: Settings): CompactionSettings {
  const { enabled, reserveTokens, keepRecentTokens } = {
    ...compaction,
    ...compaction.modelOverrides[`${provider}/${id}`],
  };
  const scales = reserveTokens === DEFAULT_SETTINGS.compaction.reserveTokens || reserveTokens >= contextWindow;
  const reserve = scales ? Math.min(reserveTokens, Math.floor(contextWindow / 4)) : reserveTokens;
  return { enabled, reserveTokens: reserve, keepRecentTokens };
}

export function needsCompaction(context: AgentContext, model: Model, settings: Settings): boolean {
  const { enabled, reserveTokens } = settingsFor(model, settings);
  return enabled && contextTokens(context) > model.contextWindow - reserveTokens;
}

/** The indexes at which the kept part may begin: at a message that the model sees, with no result still to come. */
function cutPoints(messages: AgentMessage[]): number[] {
  const points: number[] = [];
  let awaitingCall = false;
  for (const [index, message] of [...messages.entries()].reverse()) {
    if (estimateTokens(message) === 0) continue;
    if (message.role === "toolResult") awaitingCall = true;
    if (message.role === "assistant") awaitingCall = false;
    if (!awaitingCall) points.push(index);
  }
  return points;
}

/** Keeps as many of the last messages as fit in `keep`. The last step stays whole if it fits in `most`. */
function findCut(messages: AgentMessage[], keep: number, most: number): number {
  let cut = messages.length;
  let kept = 0;
  for (const point of cutPoints(messages)) {
    kept += estimateAll(messages.slice(point, cut));
    // A prompt that still awaits its answer is never replaced by a summary of itself.
    const lastStepLimit = messages[point]?.role === "assistant" ? most : Infinity;
    if (kept > (cut === messages.length ? lastStepLimit : keep)) break;
    cut = point;
  }
  return cut;
}

/** Divides the context into a part to summarise and a part to keep. Undefined when that cannot help. */
export function prepareCompaction(
  session: SessionManager,
  context: AgentContext,
  model: Model,
  allSettings: Settings,
  reason: CompactionReason,
): CompactionPreparation | undefined {
  const settings = settingsFor(model, allSettings);
  const items = session.buildContextItems();
  const previous = items[0]?.entry.type === "compaction" ? items[0].entry : undefined;
  if (previous) items.shift();
  const messages = items.map((item) => item.message);

  // An overflow shows that the estimate is too low or the window smaller than we think, so the history itself is the
  // measure: at most half of it stays.
  const half = estimateAll(messages) / 2;
  const free = model.contextWindow - fixedTokens(context);
  const room = free - Math.min(settings.reserveTokens, model.contextWindow / 4);
  const keep = Math.min(settings.keepRecentTokens, room / 3, half);
  const cut = findCut(messages, keep, reason === "overflow" ? Math.min(half, room * 0.6) : room * 0.6);
  const older = messages.slice(0, cut);
  if (estimateAll(older) === 0 || estimateAll(messages.slice(cut)) >= (reason === "threshold" ? room : free)) {
    return undefined;
  }

  const prompt = messages[cut]?.role === "user" ? -1 : older.findLastIndex((message) => message.role === "user");
  const entries = items.slice(0, cut).map((item) => item.entry);
  return {
    firstKeptEntryId: items[cut]?.entry.id ?? "",
    messagesToSummarize: prompt === -1 ? older : older.slice(0, prompt),
    turnPrefixMessages: prompt === -1 ? [] : older.slice(prompt),
    isSplitTurn: prompt !== -1,
    tokensBefore: contextTokens(context),
    previousSummary: previous?.summary,
    fileOps: fileOperations(previous ? [previous, ...entries] : entries, older),
    settings,
  };
}
