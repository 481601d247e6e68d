// TypeBox 1, which is published as `typebox`, served by the 0.34 that we bundle.
import { Validator } from "@cfworker/json-schema";
import * as typebox from "@sinclair/typebox";
import * as value from "@sinclair/typebox/value";

type Choice = string | number;

/** Version 1 also takes a list here, and gives a plain `enum`. */
function Enum(choices: Record<string, Choice> | Choice[], options?: object) {
  const named = Object.entries(choices).filter(([key]) => Array.isArray(choices) || !/^\d/.test(key));
  const values = named.map(([, choice]) => choice);
  const type = values.every((choice) => typeof choice === "string") ? "string" : undefined;
  return typebox.Type.Unsafe({ ...options, type, enum: values });
}

export const Type = { ...typebox.Type, Enum };

/** Version 1 checks against any JSON Schema, where 0.34 knows only those that it built. */
function Compile(schema: typebox.TSchema) {
  const validator = new Validator(JSON.parse(JSON.stringify(schema)), "2020-12", false);
  const Errors = (checked: unknown) =>
    validator
      .validate(JSON.parse(JSON.stringify(checked) ?? "null"))
      .errors.filter(({ keyword }) => keyword !== "properties" && keyword !== "items")
      .map(({ keyword, instanceLocation, error }) => ({
        keyword,
        instancePath: instanceLocation.slice(1),
        message: error,
        params: {},
      }));
  return { Errors, Check: (checked: unknown) => Errors(checked).length === 0 };
}

const Value = {
  ...value.Value,
  Check: (schema: typebox.TSchema, checked: unknown) => Compile(schema).Check(checked),
  Errors: (schema: typebox.TSchema, checked: unknown) => Compile(schema).Errors(checked),
};

export const typeboxModules = {
  typebox: { ...typebox, ...Type, Type, default: Type },
  "typebox/value": { ...Value, Value, default: Value },
  "typebox/compile": { Compile, default: Compile },
  "@sinclair/typebox": typebox,
  "@sinclair/typebox/value": { ...Value, Value },
  "@sinclair/typebox/compiler": { TypeCompiler: { Compile } },
};
