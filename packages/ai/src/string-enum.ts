import { type SchemaOptions, type TUnsafe, Unsafe } from "@sinclair/typebox";

/** A choice of strings as a plain `enum`, which every provider accepts; a union of literals becomes `anyOf`. */
export function StringEnum<const T extends readonly string[]>(values: T, options?: SchemaOptions): TUnsafe<T[number]> {
  return Unsafe<T[number]>({ type: "string", enum: values, ...options });
}
