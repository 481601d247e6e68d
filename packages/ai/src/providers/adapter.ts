import { streamFromBatches } from "../builder.ts";
import { ProviderError } from "../failure.ts";
import { type HistoryRules, type RepairedContext, repairContext } from "../history.ts";
import { outputLimit } from "../output-limit.ts";
import type { Chunk, Context, Message, Model, SimpleStreamOptions, StreamFn, StreamOptions } from "../types.ts";
import { ProgressWatch, type Watched } from "./progress.ts";
import { learnOutputLimit, learnSwitch, withLearnedQuirks } from "./server-quirks.ts";

/** Options once the output limit is settled. */
export type Limited<Options> = Partial<Options> & { maxTokens: number };

interface Adapter<Options> {
  rules(model: Model): HistoryRules;
  /** The most tools that the server is known to take. */
  maxTools?(model: Model): number | undefined;
  /** The provider's own options for the common ones. */
  translate(model: Model, options: Limited<SimpleStreamOptions>): Partial<Options>;
  /** Sends the request. The chunks that arrive together stay in one batch. */
  chunks(
    model: Model,
    context: RepairedContext,
    options: Limited<Options> & Watched,
  ): AsyncIterable<Chunk[]> | Promise<AsyncIterable<Chunk[]>>;
}

/** How one request departs from what the caller gave, after the server has refused the ones before it. */
interface Concessions {
  maxTokens?: number;
  withoutImages?: boolean;
  withoutReplayedReasoning?: boolean;
  withoutThinking?: boolean;
}

/** Each remedy is tried about once. This bounds a server that keeps changing its words. */
const MAX_REQUESTS = 6;

/** Replies whose reasoning a server has refused, so that later requests do not fail over them again. */
const refused = new WeakSet<Message>();

/** Puts history repair, the output limit and the remedies for a refusal in front of an adapter, and the builder behind. */
export function defineAdapter<Options extends StreamOptions>(
  adapter: Adapter<Options>,
): { stream: StreamFn<Options>; streamSimple: StreamFn } {
  async function* run<Given extends StreamOptions>(
    givenModel: Model,
    context: Context,
    options: Partial<Given>,
    translate: (model: Model, limited: Limited<Given>) => Partial<Options>,
  ): AsyncGenerator<Chunk[]> {
    checkToolCount(givenModel, context, givenModel.compat?.maxTools ?? adapter.maxTools?.(givenModel));
    const progress = new ProgressWatch(options.idleTimeoutMs);
    let concessions: Concessions = {};
    for (let requests = 1; ; requests++) {
      const model = withLearnedQuirks(givenModel);
      const repaired = repair(model, context, adapter.rules(model), concessions);
      const maxTokens = outputLimit(model, repaired, concessions.maxTokens ?? options.maxTokens);
      const own = { ...translate(model, { ...options, maxTokens }), maxTokens, progress };
      const settings = concessions.withoutThinking ? { ...own, thinking: undefined } : own;
      let hasStarted = false;
      try {
        for await (const chunks of await adapter.chunks(model, repaired, settings)) {
          progress.note(chunks);
          hasStarted ||= chunks.some(({ type }) => type !== "usage");
          yield chunks;
        }
        break;
      } catch (error) {
        if (hasStarted || requests === MAX_REQUESTS || !(error instanceof ProviderError)) throw error;
        const remedy = remedyFor(error, givenModel, context.messages, { ...concessions, maxTokens });
        if (!remedy) throw error;
        concessions = { ...concessions, ...remedy };
      }
    }
    if (concessions.withoutReplayedReasoning) {
      for (const message of withReplayedReasoning(context.messages, givenModel)) refused.add(message);
    }
  }

  const ownOptions = (_model: Model, own: Limited<Options>) => own;
  return {
    stream: streamFromBatches<Options>((model, context, options) => run(model, context, options, ownOptions), {
      parseText: true,
    }),
    streamSimple: streamFromBatches(
      (model, context, options) => run<SimpleStreamOptions>(model, context, options, adapter.translate),
      { parseText: true },
    ),
  };
}

function checkToolCount({ id }: Model, { tools = [] }: Context, maxTools = Infinity): void {
  if (tools.length <= maxTools) return;
  const message = `${id} takes at most ${maxTools} tools, and ${tools.length} are offered`;
  throw new ProviderError(message, { kind: "invalid", maxTools });
}

function repair(model: Model, context: Context, rules: HistoryRules, concessions: Concessions): RepairedContext {
  const replays = model.compat?.supportsReasoningReplay !== false && !concessions.withoutReplayedReasoning;
  const target: Model = concessions.withoutImages ? { ...model, input: ["text"] } : model;
  return repairContext(target, context, rules, (message) => replays && !refused.has(message));
}

/** What to change so that the server takes the request. Undefined when its refusal stands. */
function remedyFor(
  error: ProviderError,
  model: Model,
  messages: Message[],
  tried: Limited<Concessions>,
): Concessions | undefined {
  if (learnSwitch(model, error)) return {};
  const maxTokens = learnOutputLimit(model, error, tried.maxTokens);
  if (maxTokens !== undefined) return { maxTokens };
  if (!tried.withoutImages && refusesImages(error, messages)) return { withoutImages: true };

  if (tried.withoutReplayedReasoning || model.compat?.supportsReasoningReplay === false) return undefined;
  if (!refusesReasoning(error)) return undefined;
  const missesThinking = /must start with a thinking block|expected `thinking`/i.test(error.message);
  if (!missesThinking && withReplayedReasoning(messages, model).length === 0) return undefined;
  // Claude cannot start to think on a budget in the middle of a tool chain, so that turn goes without.
  const isMidChain = missesThinking || messages.at(-1)?.role === "toolResult";
  return { withoutReplayedReasoning: true, withoutThinking: isMidChain };
}

/** An image that the user has just attached is what the question is about, so its refusal stands. */
function refusesImages({ failure, message }: ProviderError, messages: Message[]): boolean {
  const hasImage = ({ content }: Message) => Array.isArray(content) && content.some(({ type }) => type === "image");
  const last = messages.at(-1);
  if (!messages.some(hasImage) || (last?.role === "user" && hasImage(last))) return false;
  return failure.kind === "invalid" && /image|vision|multi-?modal/i.test(message);
}

function refusesReasoning({ failure, message }: ProviderError): boolean {
  const words = /thinking|thought|reasoning|signature|encrypted|different conversation|\brs_/i;
  return failure.kind === "invalid" && words.test(message);
}

function withReplayedReasoning(messages: Message[], model: Model): Message[] {
  return messages.filter((message) => hasReasoning(message, model) && !refused.has(message));
}

function hasReasoning(message: Message, model: Model): boolean {
  if (message.role !== "assistant" || message.model !== model.id) return false;
  return message.content.some(
    (block) => block.type === "thinking" || (block.type === "text" ? block.textSignature : block.thoughtSignature),
  );
}
