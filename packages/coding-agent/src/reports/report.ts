import type { Usage } from "@pi/ai";
import { formatCost, formatDuration, formatTokens } from "../text/format.ts";
import { type ChildRow, childTree } from "./children.ts";
import type { Step, Timeline } from "./timeline.ts";

interface ToolTotals {
  calls: number;
  errors: number;
  durationMs: number;
}

/** What `pi inspect --json` prints. */
export interface Report {
  sessionId?: string;
  /** Only an event stream has it. */
  outcome?: string;
  turns: number;
  durationMs: number;
  modelMs: number;
  toolMs: number;
  verifyMs: number;
  usage: Usage;
  /** The share of input tokens that came from a cache. */
  cacheHitRate: number;
  retries: number;
  compactions: number;
  /** Failed requests, tools, checks and compactions. */
  errors: number;
  tools: Record<string, ToolTotals>;
  /** Each child before its own. Absent when the run started none. */
  children?: ChildRow[];
  steps: Step[];
}

/** The time in which any of the steps ran. Tools may overlap. */
function busyMs(steps: Step[]): number {
  let total = 0;
  let reached = 0;
  for (const { startMs, durationMs } of steps.toSorted((a, b) => a.startMs - b.startMs)) {
    total += Math.max(0, startMs + durationMs - Math.max(reached, startMs));
    reached = Math.max(reached, startMs + durationMs);
  }
  return total;
}

function toolTotals(steps: Step[]): Report["tools"] {
  const tools = new Map<string, ToolTotals>();
  for (const { name = "unknown", error, durationMs } of steps) {
    const totals = tools.get(name) ?? { calls: 0, errors: 0, durationMs: 0 };
    totals.calls++;
    totals.errors += error ? 1 : 0;
    totals.durationMs += durationMs;
    tools.set(name, totals);
  }
  return Object.fromEntries([...tools].sort(([, a], [, b]) => b.durationMs - a.durationMs));
}

export function buildReport({ steps, sessionId, outcome, usage, clock, children }: Timeline): Report {
  const ofKind = (kind: Step["kind"]) => steps.filter((step) => step.kind === kind);
  return {
    sessionId,
    outcome,
    turns: ofKind("model").length,
    durationMs: clock,
    modelMs: busyMs([...ofKind("model"), ...ofKind("compaction")]),
    toolMs: busyMs(ofKind("tool")),
    verifyMs: busyMs(ofKind("verify")),
    usage,
    cacheHitRate: usage.cacheRead / (inputTokens(usage) || 1),
    retries: ofKind("retry").length,
    compactions: ofKind("compaction").filter((step) => !step.error).length,
    errors: steps.filter((step) => step.error && step.kind !== "end").length,
    tools: toolTotals(ofKind("tool")),
    children: children.length > 0 ? childTree(children) : undefined,
    steps,
  };
}

const inputTokens = (usage: Usage) => usage.input + usage.cacheRead + usage.cacheWrite;

export const describeTokens = (usage: Usage): string =>
  `${formatTokens(inputTokens(usage))} in, ${formatTokens(usage.output)} out`;

/** A session does not record an outcome, but its last step tells how far the last prompt got. */
function describeEnding({ outcome, steps }: Report): string {
  if (outcome) return outcome;
  const last = steps.findLast(({ kind }) => kind !== "note" && kind !== "compaction" && kind !== "summary");
  if (last?.kind === "verify") return last.error ? "with a failed check" : "with a passed check";
  if (last?.kind !== "model") return "before the model had answered";
  if (last.error) return "with a reply that did not finish";
  return last.label ? "with a reply" : "with an empty reply";
}

/** The totals as people read them. */
export function headlines(report: Report): Record<string, string | number> {
  const share = (ms: number) => `${formatDuration(ms)} (${Math.round((100 * ms) / (report.durationMs || 1))}%)`;
  const lastCheck = report.steps.findLast((step) => step.kind === "verify");
  return {
    Time: formatDuration(report.durationMs),
    Model: share(report.modelMs),
    Tools: share(report.toolMs),
    ...(report.verifyMs > 0 && { Verify: share(report.verifyMs) }),
    Turns: report.turns,
    Tokens: describeTokens(report.usage),
    "Cache hits": `${Math.round(100 * report.cacheHitRate)}%`,
    Cost: formatCost(report.usage.cost),
    Retries: report.retries,
    Compactions: report.compactions,
    Errors: report.errors,
    ...(lastCheck && { "Last check": lastCheck.error ? "failed" : "passed" }),
    Ended: describeEnding(report),
  };
}

/** As in `agent_settled`, a cost that is not wholly known is null, not a sum that looks complete. */
export function reportJson(report: Report): string {
  const hideUnknown = (key: string, value: { unknown?: true }) =>
    key === "cost" && value.unknown ? { total: null, unknown: true } : value;
  return JSON.stringify(report, hideUnknown);
}
