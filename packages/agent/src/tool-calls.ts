import type { AssistantMessage, ToolCall, ToolResultMessage } from "@pi/ai";
import { appendMessage, messageOf, type Run } from "./run.ts";
import type { AgentTool, AgentToolResult } from "./types.ts";
import { validateToolArguments } from "./validate.ts";

interface Prepared {
  toolCall: ToolCall;
  tool: AgentTool;
  args: Record<string, unknown>;
}

interface Outcome {
  result: AgentToolResult;
  /** Absent when the call was refused. */
  ran?: Prepared & { durationMs: number };
}

/** What the model gets for a call that was refused or that threw. */
function createErrorToolResult(error: unknown): AgentToolResult {
  return { content: [{ type: "text", text: messageOf(error) || "The tool failed." }], details: {}, isError: true };
}

const findTool = (run: Run, call: ToolCall) => run.context.tools.find((tool) => tool.name === call.name);

/** Gives every call of `message` exactly one result, in the order of the calls. */
export async function executeToolCalls(run: Run, message: AssistantMessage): Promise<ToolResultMessage[]> {
  const results: ToolResultMessage[] = [];
  for (const batch of batches(run, message)) {
    const started: [ToolCall, Promise<Outcome>][] = [];
    for (const call of batch) {
      await run.emit({ type: "tool_execution_start", toolCallId: call.id, toolName: call.name, args: call.arguments });
      try {
        started.push([call, execute(run, await prepare(run, message, call))]);
      } catch (error) {
        started.push([call, Promise.resolve({ result: createErrorToolResult(error) })]);
      }
    }
    for (const [call, outcome] of started) results.push(await finalize(run, call, await outcome));
  }
  return results;
}

/** Neighbouring read-only calls share a batch; any other call has one to itself. */
function batches(run: Run, message: AssistantMessage): ToolCall[][] {
  const all: ToolCall[][] = [];
  let previousIsReadOnly = false;
  for (const call of message.content) {
    if (call.type !== "toolCall") continue;
    const tool = findTool(run, call);
    const isReadOnly = Boolean(tool?.readOnly || tool?.isReadOnlyCall?.(call.arguments));
    if (isReadOnly && previousIsReadOnly) all.at(-1)?.push(call);
    else all.push([call]);
    previousIsReadOnly = isReadOnly;
  }
  return all;
}

/** Throws the reason why the call must not run. */
async function prepare(run: Run, message: AssistantMessage, toolCall: ToolCall): Promise<Prepared> {
  const refuseIfAborted = () => {
    if (run.signal?.aborted) throw new Error("Not run: the run was aborted.");
  };
  refuseIfAborted();
  if (message.stopReason === "length") {
    throw new Error("Not run: your reply was cut off at the output limit. Do the work in smaller calls.");
  }
  const tool = findTool(run, toolCall);
  if (!tool) {
    const names = run.context.tools.map(({ name }) => name).join(", ");
    throw new Error(
      `There is no tool named "${toolCall.name}". ${names ? `Use one of: ${names}.` : "No tools are on."}`,
    );
  }
  if (toolCall.argumentsError) {
    throw new Error(`Not run: the arguments were not one whole JSON object (${toolCall.argumentsError}).`);
  }
  const args = await validateToolArguments(tool, toolCall);
  const verdict = await run.config.beforeToolCall?.({ toolCall, args }, run.signal);
  if (verdict?.block) throw new Error(verdict.reason || "The call was blocked.");
  refuseIfAborted();
  return { toolCall, tool, args };
}

async function execute(run: Run, prepared: Prepared): Promise<Outcome> {
  const { toolCall, tool, args } = prepared;
  const updates = latestOnly((partialResult: AgentToolResult) =>
    run.emit({ type: "tool_execution_update", toolCallId: toolCall.id, toolName: toolCall.name, args, partialResult }),
  );
  const began = process.uptime();
  let result: AgentToolResult;
  try {
    result = await tool.execute(toolCall.id, args, run.signal, updates.send);
    if (!Array.isArray(result?.content)) throw new Error(`The tool ${tool.name} returned no content list.`);
  } catch (error) {
    result = createErrorToolResult(error);
  }
  const durationMs = Math.round(1000 * (process.uptime() - began));
  await updates.close();
  return { result, ran: { ...prepared, durationMs } };
}

/** Delivers values one at a time. While a slow subscriber holds one up, only the newest waits. */
function latestOnly<T>(deliver: (value: T) => unknown) {
  let waiting: T | undefined;
  let closed = false;
  let delivered: Promise<unknown> = Promise.resolve();
  return {
    send(value: T) {
      if (closed) return;
      const scheduled = waiting !== undefined;
      waiting = value;
      if (scheduled) return;
      delivered = delivered.then(() => {
        const next = waiting as T;
        waiting = undefined;
        return deliver(next);
      });
      // close() reports a subscriber's throw; until then it must not count as unhandled.
      delivered.catch(() => {});
    },
    close() {
      closed = true;
      return delivered;
    },
  };
}

async function finalize(run: Run, call: ToolCall, { result, ran }: Outcome): Promise<ToolResultMessage> {
  if (ran) {
    try {
      const info = { toolCall: call, args: ran.args, result, isError: result.isError ?? false };
      result = { ...result, ...(await run.config.afterToolCall?.(info, run.signal)) };
    } catch (error) {
      result = createErrorToolResult(`The tool ran, but its result was withheld: ${messageOf(error)}`);
    }
  }
  const { content, details, usage, isError = false } = result;
  const shared = { toolCallId: call.id, toolName: call.name, isError, ...(ran && { durationMs: ran.durationMs }) };
  const body = { content, details, ...(usage && { usage }) };
  await run.emit({ type: "tool_execution_end", ...shared, result: body });
  const message: ToolResultMessage = { role: "toolResult", ...shared, ...body, timestamp: Date.now() };
  await appendMessage(run, message);
  return message;
}
