// Errors name their next step as flags, for the command line. Here the user just types on, or uses a command.
const REMEDIES: [RegExp, string][] = [
  [/ with --continue\b/g, ""],
  [/\b(another|larger) --model\b/g, "$1 /model"],
  [/\bpi auth login\b/g, "/login"],
  [/\bpass --api-key\./g, "replace it with /login."],
  [/\bpi --list-models\b/g, "/model"],
  [/(?<=^No model to use.*) Do one of these:.*/s, " Use /login, or /local for one that needs no account."],
];

export const withCommands = (error: string): string =>
  REMEDIES.reduce((text, [flag, command]) => text.replace(flag, command), error);
