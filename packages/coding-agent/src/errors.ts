/** A mistake that the user can mend. Its message names the thing, the cause and the next step; no stack is shown. */
export class UserError extends Error {
  override name = "UserError";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The `code` of a failed system call, such as `ENOENT`. */
export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** For a step whose failure changes nothing, such as one that another process may have done first. */
export function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
