import { addUsage, emptyUsage, type Model, reportsCost, type Usage } from "@pi/ai";
import { uptimeMs } from "../../host/clock.ts";
import type { Stop } from "../../log/events.ts";
import { formatCost, formatDuration } from "../../text/format.ts";

export interface Limits {
  readonly maxTurns?: number;
  /** In US dollars. */
  readonly maxCost?: number;
  readonly timeoutMs?: number;
}

export interface Charge {
  usage: Usage;
  requests: number;
  /** It was first charged to a descendant's budget. */
  fromChild: boolean;
}

type ChargeListener = (charge: Charge) => void;

/** Eight replies at $0.10 add up to a hair under $0.80. */
const ROUNDING = 1e-9;
const NEXT_STEP = "Raise it, or go on with --continue.";

export function timeoutReached(timeoutMs: number): Stop {
  const error = `--timeout ${formatDuration(timeoutMs)} was reached. ${NEXT_STEP}`;
  return { outcome: "limit", reason: "timeout", error };
}

/** What a session and its descendants have spent, and may spend. Each charge also goes to the parent's budget. */
export class Budget {
  #requests = 0;
  #usage = emptyUsage();
  /** Why the true cost is higher than the one counted, if it is. */
  #uncounted?: string;
  readonly #began = uptimeMs();
  readonly #listeners: ChargeListener[] = [];

  constructor(
    readonly limits: Limits = {},
    readonly parent?: Budget,
  ) {}

  get requests(): number {
    return this.#requests;
  }

  get usage(): Usage {
    return this.#usage;
  }

  /** Whether this budget or an ancestor has any limit. */
  get isLimited(): boolean {
    return this.#withAncestors().some(({ limits }) => Object.values(limits).some((limit) => limit !== undefined));
  }

  charge(usage: Usage, requests: number): void {
    for (const budget of this.#withAncestors()) {
      budget.#requests += requests;
      budget.#usage = addUsage(budget.#usage, usage);
      for (const listener of budget.#listeners) listener({ usage, requests, fromChild: budget !== this });
    }
  }

  onCharge(listener: ChargeListener): void {
    this.#listeners.push(listener);
  }

  /** Notes that money was spent which nobody reported. A cost limit cannot be kept after that. */
  noteUncounted(cause: string): void {
    for (const budget of this.#withAncestors()) budget.#uncounted = cause;
  }

  /** The limit that forbids another request to `model`, if one does. */
  refusal(model: Model | undefined): Stop | undefined {
    const own = this.#turnRefusal() ?? this.#costRefusal(model) ?? this.#timeRefusal();
    return own ?? this.parent?.refusal(model);
  }

  /** Why a cost limit cannot be kept with this model, if this budget or an ancestor has one and it cannot. */
  missingPrice(model: Model | undefined): string | undefined {
    const hasCostLimit = this.#withAncestors().some(({ limits }) => limits.maxCost !== undefined);
    if (!hasCostLimit || !model) return undefined;
    if (model.cost || reportsCost(model)) return undefined;
    return `--max-cost cannot be kept: the price of ${model.provider}/${model.id} is unknown. Give it a "cost" in models.json, or use --max-turns or --timeout instead.`;
  }

  /** The time limit that ends first, with the time that is left of it. */
  nextTimeout(): { msLeft: number; stop: Stop } | undefined {
    const inherited = this.parent?.nextTimeout();
    const { timeoutMs } = this.limits;
    if (timeoutMs === undefined) return inherited;
    const msLeft = this.#began + timeoutMs - uptimeMs();
    if (inherited && inherited.msLeft < msLeft) return inherited;
    return { msLeft, stop: timeoutReached(timeoutMs) };
  }

  #withAncestors(): Budget[] {
    return this.parent ? [this, ...this.parent.#withAncestors()] : [this];
  }

  #turnRefusal(): Stop | undefined {
    const { maxTurns } = this.limits;
    if (maxTurns === undefined || this.#requests < maxTurns) return undefined;
    return { outcome: "limit", reason: "max-turns", error: `--max-turns ${maxTurns} was reached. ${NEXT_STEP}` };
  }

  #costRefusal(model: Model | undefined): Stop | undefined {
    const error = this.#costProblem(model);
    return error === undefined ? undefined : { outcome: "limit", reason: "max-cost", error };
  }

  #costProblem(model: Model | undefined): string | undefined {
    const { maxCost } = this.limits;
    const { cost } = this.#usage;
    if (maxCost === undefined) return undefined;
    if (cost.total >= maxCost - ROUNDING) {
      return `--max-cost ${maxCost} was reached: ${formatCost(cost)} is spent. ${NEXT_STEP}`;
    }
    if (this.#uncounted === undefined && !cost.unknown) return this.missingPrice(model);
    const cause = this.#uncounted ?? "some of the work had no known price";
    return `--max-cost cannot be kept: ${cause}. Go on with --continue, and --max-turns or --timeout instead.`;
  }

  #timeRefusal(): Stop | undefined {
    const timeout = this.nextTimeout();
    return timeout && timeout.msLeft <= 0 ? timeout.stop : undefined;
  }
}
