/** A tool call in a few words: its name and the argument that says most. Not yet safe for a terminal. */
export function describeCall(name: string, args: Record<string, unknown>): string {
  const subject = [args.command, args.pattern, args.path, ...Object.values(args)].find(
    (value) => typeof value === "string",
  );
  return subject === undefined ? name : `${name} ${subject}`;
}
