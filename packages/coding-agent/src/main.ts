import { version } from "../package.json";
import { type AppMode, parseCommandLine } from "./cli/command-line.ts";
import type { Flags } from "./cli/flags.ts";
import { helpText } from "./cli/help.ts";
import type { Invocation } from "./cli/invocation.ts";
import { markOnFailure, markUntilSuccess } from "./cli/run-marker.ts";
import { findSubcommand } from "./cli/subcommands.ts";
import { codeOf, messageOf, UserError } from "./errors.ts";
import { Interrupt } from "./modes/interrupt.ts";
import { finishOutput, notice, Stdout, watchOutput } from "./modes/stdio.ts";

/** Runs pi with these arguments. Resolves with the exit code once all output has been written. */
export async function main(argv: string[]): Promise<number> {
  process.on("uncaughtException", (error) => process.exit(reportFailure(error)));
  process.on("beforeExit", () =>
    process.exit(reportFailure(new Error("Something was awaited that can never finish."))),
  );
  watchOutput();
  const subcommand = findSubcommand(argv[0]);
  if (!subcommand || argv[0] === "replay") markOnFailure(argv);
  const code = await (subcommand ? subcommand.run(argv.slice(1)) : run(argv)).catch(reportFailure);
  return finishOutput(code);
}

function reportFailure(error: unknown): number {
  if (codeOf(error) === "EPIPE") return 141;
  if (codeOf(error) === "ENOENT" && (error as NodeJS.ErrnoException).syscall === "uv_cwd") {
    return reportFailure(new UserError("The current folder no longer exists. Change to one that does."));
  }
  const isSystemError = error instanceof Error && "syscall" in error;
  const isUsersToMend = error instanceof UserError || isSystemError;
  const advice = isUsersToMend ? "" : " This is a fault in pi or in an extension; PI_DEBUG=1 shows where.";
  notice(`${messageOf(error)}${advice}`);
  if (process.env.PI_DEBUG && error instanceof Error) notice(error.stack ?? "");
  return isUsersToMend ? 2 : 1;
}

export function resolveAppMode(flags: Pick<Flags, "mode" | "print">, onTerminal: boolean): AppMode {
  if (flags.mode === "rpc" || flags.mode === "json") return flags.mode;
  return flags.print || !onTerminal ? "print" : "interactive";
}

function print(text: string): number {
  process.stdout.write(text);
  return 0;
}

async function run(argv: string[]): Promise<number> {
  const early = parseCommandLine(argv);
  const { flags } = early;
  if (flags.agentDir) process.env.PI_CODING_AGENT_DIR = flags.agentDir;
  if (flags.version) return print(`${version}\n`);
  if (flags.help) return print(await helpText(argv, flags));
  if (flags.export) {
    // No extension loads for an export, so an unknown flag is an error at once.
    const { prompts } = parseCommandLine(argv, new Map());
    const { exportSession } = await import("./cli/export-command.ts");
    return print(`${await exportSession(flags.export, prompts[0], flags.sessionDir)}\n`);
  }

  const mode = resolveAppMode(flags, process.stdout.isTTY && process.stdin.isTTY);
  if (mode === "print" || mode === "json") markUntilSuccess(argv);
  const interrupt = new Interrupt();
  interrupt.startTimeout(flags.timeout);
  const stdout = mode === "interactive" ? undefined : new Stdout();
  let invocation: Invocation | undefined;
  try {
    const { prepareInvocation } = await import("./cli/invocation.ts");
    invocation = await interrupt.race(prepareInvocation(argv, early, { mode, signal: interrupt.signal }));
    interrupt.startTimeout(invocation.session.guards.budget.limits.timeoutMs);
    return await dispatch(invocation, mode, interrupt, stdout);
  } catch (error) {
    if (!interrupt.stop) throw error;
    if (mode === "json" && stdout) {
      const { settleUnstarted } = await import("./modes/print-mode.ts");
      await settleUnstarted(invocation?.session.sessionManager.getHeader(), interrupt.stop, stdout);
    }
    return interrupt.conclude();
  } finally {
    await invocation?.session.dispose();
  }
}

/** Hands the session to its mode. Only the terminal interface has no `stdout`. */
async function dispatch(invocation: Invocation, mode: AppMode, interrupt: Interrupt, stdout?: Stdout): Promise<number> {
  const { session, line, warnings } = invocation;
  const { flags } = line;
  if (flags.listModels) {
    const { formatModelList } = await import("./cli/list-models.ts");
    const search = flags.listModels === true ? "" : flags.listModels;
    const list = await formatModelList(session.modelRuntime, search, flags.offline);
    return stdout ? stdout.end(list).then(() => 0) : print(list);
  }
  if (mode === "interactive" || !stdout) {
    const { InteractiveMode } = await import("./modes/interactive/interactive-mode.ts");
    const prompts = await invocation.readPrompts();
    return new InteractiveMode(session, {
      prompts,
      resume: flags.resume ?? false,
      warnings,
      interrupt,
      flags,
    }).run();
  }

  for (const warning of warnings) notice(warning);
  if (flags.resume) throw new UserError("--resume needs a terminal for its picker. Use --continue or --session <id>.");
  if (mode === "rpc") {
    if (line.prompts.length + line.files.length > 0) {
      throw new UserError("--mode rpc takes no prompt or @file. Send a prompt command on stdin.");
    }
    const { runRpcMode } = await import("./modes/rpc/rpc-mode.ts");
    return runRpcMode(session, { stdout, interrupt });
  }

  // A command, such as /login, works without credentials.
  const needsModel = !session.commands.isCommand(line.prompts[0] ?? "");
  if (needsModel) await interrupt.race(invocation.requireModel());
  const prompts = invocation.resumed ? [invocation.resumed] : await invocation.readPrompts();
  if (prompts.length === 0) throw new UserError('There is no prompt. Give one, as in pi -p "…", or pipe it in.');
  session.sessionManager.claim();
  const { runPrintMode } = await import("./modes/print-mode.ts");
  const verbose = flags.verbose ?? false;
  return runPrintMode(session, { mode, prompts, check: requiredCheck(flags), verbose, stdout, interrupt });
}

function requiredCheck({ outputSchema, verify }: Flags): "output-schema" | "verify" | undefined {
  if (outputSchema !== undefined) return "output-schema";
  return verify ? "verify" : undefined;
}
