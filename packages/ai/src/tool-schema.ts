import type { TSchema } from "@sinclair/typebox";
import { isRecord } from "./json.ts";

/** Their values are data, not schemas. */
const LITERALS = new Set(["const", "default", "enum", "examples"]);

/**
 * A tool's schema in the form that every API takes: a plain object at the root, and no tuples. It may allow more than
 * the original, against which the arguments are still checked.
 */
export function portableSchema(schema: TSchema | undefined): TSchema {
  const { allOf = [], anyOf = [], oneOf = [], ...root } = withoutTuples(schema ?? {}) as TSchema;
  const branches: TSchema[] = [...allOf, ...anyOf, ...oneOf];
  const properties = Object.assign({}, ...branches.map((branch) => branch.properties), root.properties);
  const required = new Set([root, ...allOf].flatMap((branch) => branch.required ?? []));
  return { ...root, type: "object", properties, ...(required.size > 0 && { required: [...required] }) };
}

function withoutTuples(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(withoutTuples);
  if (!isRecord(node)) return node;
  const copy = { ...node };
  for (const key in copy) if (!LITERALS.has(key)) copy[key] = withoutTuples(copy[key]);
  if (!Array.isArray(copy.items)) return copy;
  const { additionalItems: _rest, items, ...others } = copy;
  return { ...others, items: items.length > 0 ? { anyOf: items } : {} };
}
