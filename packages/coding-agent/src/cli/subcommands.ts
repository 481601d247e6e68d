import type { Command } from "commander";

interface Subcommand {
  summary: string;
  /** Its arguments and flags, for shell completion. */
  describe?(): Promise<Command>;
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
      describe: async () => (await import("./inspect-command.ts")).describeInspect(),
    },
  ],
  [
    "replay",
    {
      summary: "run a session's tool calls again, with no model, and report what differs",
      describe: async () => (await import("./replay-command.ts")).describeReplay(),
      run: async (args) => (await import("./replay-command.ts")).runReplayCommand(args),
    },
  ],
  [
    "diff",
    {
      summary: "show what the last prompt did to the files",
      describe: async () => (await import("./undo-command.ts")).describeDiff(),
      run: async (args) => (await import("./undo-command.ts")).runDiffCommand(args),
    },
  ],
  [
    "undo",
    {
      summary: "take back what the last prompt did to the files",
      describe: async () => (await import("./undo-command.ts")).describeUndo(),
      run: async (args) => (await import("./undo-command.ts")).runUndoCommand(args),
    },
  ],
  [
    "auth",
    {
      summary: "log in, log out, or check credentials",
      describe: async () => (await import("./auth-command.ts")).describeAuth(),
      run: async (args) => (await import("./auth-command.ts")).runAuthCommand(args),
    },
  ],
  [
    "doctor",
    {
      summary: "check the set-up, and give the fix for each fault",
      describe: async () => (await import("./doctor/index.ts")).describeDoctor(),
      run: async (args) => (await import("./doctor/index.ts")).runDoctorCommand(args),
    },
  ],
  [
    "completion",
    {
      summary: "print a completion script for bash, zsh or fish",
      describe: async () => (await import("./completion/index.ts")).describeCompletion(),
      run: async (args) => (await import("./completion/index.ts")).runCompletionCommand(args),
    },
  ],
]);
