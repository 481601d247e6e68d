// Readies one invocation of pi: its final flags, its session, and the way to its prompts.
import type { AgentSession } from "../core/agent-session.ts";
import { findResumption } from "../core/input/resumption.ts";
import { UserError } from "../errors.ts";
import { lastRunRecord } from "../features/run-record.ts";
import type { Prompt, ResumedPrompt } from "../modes/prompt.ts";
import { type AppMode, type CommandLine, hasYieldingFlag, parseCommandLine } from "./command-line.ts";
import type { Flags } from "./flags.ts";
import { gatherPrompts, stdinOpener } from "./prompts.ts";
import { startSession } from "./start-session.ts";

export interface Invocation {
  session: AgentSession;
  line: CommandLine;
  warnings: string[];
  /** Set when an earlier session is continued with no prompt. */
  resumed?: ResumedPrompt;
  readPrompts(): Promise<Prompt[]>;
  /** Throws a UserError that says what to do, unless the session's model can be asked. */
  requireModel(): Promise<void>;
}

/** `early` is the command line as it reads before any extension has loaded. */
export async function prepareInvocation(
  argv: string[],
  early: CommandLine,
  { mode, signal }: { mode: AppMode; signal: AbortSignal },
): Promise<Invocation> {
  const isPrinting = mode === "print" || mode === "json";
  // After an unknown flag, a word may be that flag's value or a prompt.
  const mayLackPrompt = isPrinting && mayResume(early) && early.unknown !== undefined;
  let line = early;
  if (hasYieldingFlag(argv) || mayLackPrompt) {
    const { extensionFlags } = await import("./extension-flags.ts");
    line = parseCommandLine(argv, await extensionFlags(early.flags));
  }

  // The guards must be known before the session is made, so here standard input is waited for first.
  const openEarly = isPrinting && mayResume(line) ? stdinOpener(line, signal) : undefined;
  const resumes = openEarly !== undefined && (await openEarly()) === undefined;
  const isInteractive = mode === "interactive";
  const askTrust = isInteractive ? (await import("../modes/interactive/ask-trust.ts")).askTrust : undefined;
  const given = resumes ? { ...line.flags, extensionFlags: Object.fromEntries(line.extensionValues) } : line.flags;
  const { session, warnings, flags } = await startSession(given, { askTrust, isInteractive, signal, resumes });

  try {
    const registered = session.extensions.flags.latest();
    if (early.unknown !== undefined || registered.size > 0) line = parseCommandLine(argv, registered);
    const values = [...Object.entries(flags.extensionFlags ?? {}), ...line.extensionValues];
    for (const [name, value] of values) session.extensions.flagValues.set(name, value);
    warnings.push(...session.tools.checkNames());
    refuseUnpricedModel(session, flags, mode);
    if (flags.name) session.sessionManager.appendSessionInfo(flags.name);
    return {
      session,
      line: { ...line, flags },
      warnings,
      resumed: resumes ? resumedPrompt(session) : undefined,
      readPrompts: () => gatherPrompts(session, line, signal, openEarly),
      requireModel: () => requireModel(session, signal),
    };
  } catch (error) {
    await session.dispose();
    throw error;
  }
}

/** Whether the line names an earlier session and has no prompt of its own. */
function mayResume({ flags, prompts, files }: CommandLine): boolean {
  const namesSession = Boolean(flags.continue || flags.session || flags.sessionId || flags.fork);
  return namesSession && !flags.listModels && prompts.length === 0 && files.length === 0;
}

function resumedPrompt({ messages, guards }: Pick<AgentSession, "messages" | "guards">): ResumedPrompt | undefined {
  const start = findResumption(messages);
  const hasChecks = guards.checks.verify.length > 0 || guards.checks.outputSchema !== undefined;
  if (start && "answer" in start && !hasChecks) {
    throw new UserError('There is no prompt, and the last one has been answered. Give one, as in pi -c -p "…".');
  }
  return start && { resume: start };
}

async function requireModel({ model, modelRuntime, sessionManager }: AgentSession, signal: AbortSignal): Promise<void> {
  const server = model ? undefined : lastRunRecord(sessionManager)?.server;
  if (server) {
    const flags = `--base-url ${server.baseUrl}${server.api ? ` --api ${server.api}` : ""}`;
    throw new UserError(`To go on with this session's server, add ${flags}. To move to another model, add --model.`);
  }
  await modelRuntime.checkAuth(model, signal);
}

function refuseUnpricedModel({ guards, model }: Pick<AgentSession, "guards" | "model">, flags: Flags, mode: AppMode) {
  // A limit in the settings must not bar the ways to another model. It still refuses each request.
  const canChooseAnother = mode === "interactive" || flags.listModels;
  if (canChooseAnother && flags.maxCost === undefined) return;
  const problem = guards.budget.missingPrice(model);
  if (problem) throw new UserError(problem);
}
