interface Subcommand {
  summary: string;
  /** Resolves with the exit code. */
  run(args: string[]): Promise<number>;
}

/** A subcommand counts only as the very first argument. Each loads on use. */
export const SUBCOMMANDS = new Map<string, Subcommand>([
  [
    "inspect",
    {
      summary: "show what a run did, and where its time and money went",
      run: async (args) => (await import("./inspect-command.ts")).runInspectCommand(args),
    },
  ],
  [
    "auth",
    {
      summary: "log in, log out, or check credentials",
      run: async (args) => (await import("./auth-command.ts")).runAuthCommand(args),
    },
  ],
]);
