/** The part of JSON Schema that says what shape a value has. */
interface Shape {
  type?: string | string[];
  properties?: Record<string, Shape>;
  required?: string[];
  items?: Shape;
  anyOf?: Shape[];
}

const DECIMAL = /^\s*-?\d+(\.\d+)?\s*$/;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const allowsNull = (shape: Shape): boolean => [shape.type].flat().includes("null") || !!shape.anyOf?.some(allowsNull);

function unquote(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    // Not JSON after all: validation names what was expected.
    return value;
  }
}

/**
 * Mends the slips of form that have one possible meaning: a number or a boolean in quotes, a list or an object as JSON
 * text, a lone item for a list, null for an optional field. Nothing is ever turned into text.
 */
export function coerce(shape: Shape | undefined, value: unknown): unknown {
  switch (shape?.type) {
    case "number":
    case "integer":
      return typeof value === "string" && DECIMAL.test(value) ? Number(value) : value;
    case "boolean":
      return typeof value === "string" && /^(true|false)$/i.test(value) ? value.toLowerCase() === "true" : value;
    case "array": {
      if (value === null) return value;
      const parsed = unquote(value);
      const list = Array.isArray(parsed) ? parsed : [shape.items?.type === "string" ? value : parsed];
      return list.map((item) => coerce(shape.items, item));
    }
    case "object": {
      const object = unquote(value);
      return isObject(object) ? coerceFields(shape, object) : value;
    }
    default:
      return value;
  }
}

function coerceFields(shape: Shape, object: Record<string, unknown>): Record<string, unknown> {
  const fields = Object.entries(object).flatMap(([key, value]) => {
    const field = shape.properties?.[key];
    const meansAbsent = value === null && field && !allowsNull(field) && !shape.required?.includes(key);
    return meansAbsent ? [] : [[key, coerce(field, value)]];
  });
  return Object.fromEntries(fields);
}
