import type { ToolCall } from "@pi/ai";
import type { TSchema } from "@sinclair/typebox";
import { Errors, ValueErrorsUnknownTypeError, ValueErrorType } from "@sinclair/typebox/errors";
import { coerce } from "./coerce.ts";
import type { AgentTool } from "./types.ts";

const MAX_PROBLEMS = 8;

/** The call's arguments, mended and checked against the tool's schema. Throws what the model should correct. */
export async function validateToolArguments(tool: AgentTool, call: ToolCall): Promise<Record<string, unknown>> {
  // Hooks may change the arguments; the history must keep what the model sent.
  const sent = structuredClone(call.arguments);
  const args = coerce(tool.parameters as object, tool.prepareArguments?.(sent) ?? sent);
  const problems = typeBoxProblems(tool.parameters, args) ?? (await jsonSchemaProblems(tool.parameters, args));
  if (problems.size === 0) return args as Record<string, unknown>;

  const lines = [...problems].slice(0, MAX_PROBLEMS).map(([path, problem]) => `- ${path || "arguments"}: ${problem}`);
  const fields = Object.keys(tool.parameters.properties ?? {}).map((name) =>
    tool.parameters.required?.includes(name) ? name : `${name}?`,
  );
  throw new Error(`Invalid arguments for ${tool.name}:\n${lines.join("\n")}\nIt takes {${fields.join(", ")}}.`);
}

/** The first problem at each path, or undefined when TypeBox did not build all of the schema. */
function typeBoxProblems(schema: TSchema, value: unknown): Map<string, string> | undefined {
  const problems = new Map<string, string>();
  try {
    for (const { type, path, message } of Errors(schema, value)) {
      if (type === ValueErrorType.StringFormatUnknown) return undefined;
      const problem = type === ValueErrorType.ObjectRequiredProperty ? "missing" : message;
      if (!problems.has(path.slice(1))) problems.set(path.slice(1), problem);
    }
  } catch (error) {
    if (error instanceof ValueErrorsUnknownTypeError) return undefined;
    throw error;
  }
  return problems;
}

async function jsonSchemaProblems(schema: TSchema, value: unknown): Promise<Map<string, string>> {
  const { Validator } = await import("@cfworker/json-schema");
  // The validator writes into its schema, so it gets a copy.
  const { errors } = new Validator(JSON.parse(JSON.stringify(schema)), "2020-12", false).validate(value);
  const causes = errors.filter(({ keyword }) => keyword !== "properties" && keyword !== "items");
  return new Map(causes.map(({ instanceLocation, error }) => [instanceLocation.slice(2), error]));
}
