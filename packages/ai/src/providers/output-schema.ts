import { isRecord } from "../json.ts";
import type { Model, SimpleStreamOptions } from "../types.ts";

const KEYWORDS = new Set([
  "type",
  "description",
  "title",
  "enum",
  "properties",
  "required",
  "additionalProperties",
  "items",
]);
const SCALARS = new Set(["string", "number", "integer", "boolean"]);
const MAX_DEPTH = 5;
const MAX_CHARS = 5000;

/**
 * The output schema, if the provider can be trusted to take it. Each API refuses a different part of JSON Schema, so
 * only what all of them accept is passed on: small, closed objects with every property required and no other keyword.
 */
export function strictSchema(
  model: Model,
  { outputSchema }: SimpleStreamOptions,
  supportedByDefault: boolean,
): Record<string, unknown> | undefined {
  if (!outputSchema || !(model.compat?.supportsOutputSchema ?? supportedByDefault)) return undefined;
  const { $schema: _dialect, ...schema } = outputSchema;
  return schema.type === "object" && JSON.stringify(schema).length <= MAX_CHARS && isStrict(schema, 1)
    ? schema
    : undefined;
}

function isStrict(node: unknown, depth: number): boolean {
  if (!isRecord(node) || depth > MAX_DEPTH || !Object.keys(node).every((key) => KEYWORDS.has(key))) return false;
  const { type, properties, required, enum: choices } = node;
  if (choices !== undefined) {
    return type === "string" && Array.isArray(choices) && choices.length > 0 && choices.every(isPlainWord);
  }
  if (type === "array") return isStrict(node.items, depth + 1);
  if (type !== "object") return SCALARS.has(type as string);
  if (node.additionalProperties !== false || !isRecord(properties) || !Array.isArray(required)) return false;
  const names = Object.keys(properties);
  if (names.length === 0 || names.length !== required.length) return false;
  return names.every((name) => isPlainWord(name) && required.includes(name) && isStrict(properties[name], depth + 1));
}

/** OpenAI refuses quotes and line breaks in a strict schema's names and choices. */
const isPlainWord = (value: unknown) => typeof value === "string" && /^[^"\\\p{Cc}]+$/u.test(value);
