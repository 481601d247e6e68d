import { type Static, type TObject, type TProperties, Type } from "@sinclair/typebox";
import { Errors, ValueErrorType } from "@sinclair/typebox/errors";
import type { AgentSession } from "../../core/agent-session.ts";
import { UserError } from "../../errors.ts";
import type { Dialogs } from "./dialogs.ts";

/** What a handler works with. */
export interface Connection {
  session: AgentSession;
  dialogs: Dialogs;
  /** One for each `bash` command that is running. */
  shells: Set<AbortController>;
  send(record: object): void;
}

export interface Request extends Connection {
  id?: string | number;
  /** Answers now, ahead of the events that the command goes on to cause. */
  respond(data: unknown): void;
}

export interface RpcCommand {
  /** Checks the fields and resolves with the response's `data`. Fails by throwing. */
  run(record: Record<string, unknown>, request: Request): unknown;
}

const PROBLEMS = new Map([
  [ValueErrorType.ObjectRequiredProperty, "is missing"],
  [ValueErrorType.StringPattern, "is empty"],
]);

export function command<Fields extends TProperties>(
  fields: Fields,
  handler: (fields: Static<TObject<Fields>>, request: Request) => unknown,
): RpcCommand {
  const schema = Type.Object(fields);
  return {
    run(record, request) {
      // Many languages write null for a field that they leave out.
      const given = Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null));
      const error = Errors(schema, given).First();
      if (!error) return handler(given as Static<TObject<Fields>>, request);
      const choices = error.schema.anyOf?.map((choice: { const: unknown }) => choice.const).join(", ");
      const wrong = choices ? `must be one of ${choices}` : `is wrong: ${error.message.toLowerCase()}`;
      throw new UserError(`The field "${error.path.slice(1)}" ${PROBLEMS.get(error.type) ?? wrong}.`);
    },
  };
}
