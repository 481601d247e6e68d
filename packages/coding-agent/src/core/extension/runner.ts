import type { CommandOptions, ExtensionHandler, FlagOptions, ShortcutOptions, SourceInfo } from "./api.ts";
import type { ExtensionContext } from "./context.ts";
import type { EventName, EventOf, ExtensionEvent, ResultOf } from "./events.ts";

interface Registration {
  source: SourceInfo;
  handler: (event: never, ctx: ExtensionContext) => unknown;
}

export type ErrorReporter = (source: SourceInfo, event: string, error: unknown) => void;

/** What the extensions have registered, and the calling of their handlers in load order. */
export class ExtensionRunner {
  readonly commands = new Map<string, CommandOptions & { sourceInfo: SourceInfo }>();
  readonly shortcuts = new Map<string, ShortcutOptions>();
  readonly flags = new Map<string, FlagOptions>();
  /** What the command line gave for those flags. */
  readonly flagValues = new Map<string, boolean | string>();
  private readonly handlers = new Map<string, Registration[]>();

  constructor(
    readonly context: ExtensionContext,
    readonly report: ErrorReporter,
  ) {}

  on<Name extends EventName>(name: Name, handler: ExtensionHandler<Name>, source: SourceInfo): () => void {
    return this.listen(name, { source, handler });
  }

  /** The lists are replaced, never changed, so a dispatch in progress is not disturbed. */
  listen(name: string, registration: Registration): () => void {
    this.handlers.set(name, [...this.listeners(name), registration]);
    return () => {
      this.handlers.set(
        name,
        this.listeners(name).filter((other) => other !== registration),
      );
    };
  }

  listeners(name: string): Registration[] {
    return this.handlers.get(name) ?? [];
  }

  has(name: EventName): boolean {
    return this.handlers.has(name);
  }

  clear(): void {
    for (const registry of [this.commands, this.shortcuts, this.flags, this.handlers]) registry.clear();
  }

  /**
   * Calls each handler and yields what it returned. The caller may change `event` before it asks for the next.
   * A handler's throw is reported and passed over, unless `strict`.
   */
  async *results<Name extends EventName>(
    event: EventOf<Name> & { type: Name },
    strict = false,
  ): AsyncGenerator<NonNullable<ResultOf<Name>>> {
    for (const { source, handler } of this.listeners(event.type)) {
      let result: unknown;
      try {
        result = await handler(event as never, this.context);
      } catch (error) {
        if (strict) throw error;
        this.report(source, event.type, error);
      }
      if (result !== undefined && result !== null) yield result as NonNullable<ResultOf<Name>>;
    }
  }

  /** Tells the handlers; what they return is ignored. */
  async emit(event: ExtensionEvent): Promise<void> {
    for await (const _ of this.results(event));
  }

  /** The handlers' results merged into one. Each handler sees the event with the earlier results merged in. */
  async merge<Name extends EventName>(event: EventOf<Name> & { type: Name }): Promise<Partial<ResultOf<Name>>> {
    const merged = {};
    for await (const result of this.results<Name>(event)) {
      const given = Object.fromEntries(Object.entries(result).filter(([, value]) => value !== undefined));
      Object.assign(event, given);
      Object.assign(merged, given);
    }
    return merged;
  }
}
