import { runCommand } from "../host/run-command.ts";
import type { AgentSession } from "./agent-session.ts";
import type { BashExecutionMessage } from "./messages.ts";

/** Runs a command that the user typed, and adds it with its output to the conversation. */
export async function runUserBash(
  session: AgentSession,
  command: string,
  options: { excludeFromContext?: boolean; signal?: AbortSignal; onOutput?(delta: string): void } = {},
): Promise<BashExecutionMessage> {
  const {
    host,
    cwd,
    modelRuntime,
    settings: { shellPath, shellCommandPrefix },
  } = session;
  const { signal, excludeFromContext } = options;
  const script = shellCommandPrefix ? `${shellCommandPrefix}\n${command}` : command;
  const onOutput = (delta: string) => options.onOutput?.(modelRuntime.redact(delta));
  const { output, exitCode, cancelled, truncated, fullOutputPath } = await runCommand(host, script, {
    cwd,
    signal,
    shellPath,
    onOutput,
  });
  const message: BashExecutionMessage = {
    role: "bashExecution",
    command,
    output: modelRuntime.redact(output),
    exitCode,
    cancelled,
    truncated,
    fullOutputPath,
    excludeFromContext,
    timestamp: Date.now(),
  };
  await session.addMessage(message);
  return message;
}
