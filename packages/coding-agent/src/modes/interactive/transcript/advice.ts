// Errors name their next step as flags, for the command line. Here the user just types on, or uses a command.
const REMEDIES: [RegExp, string][] = [
  [/ with --continue\b/g, ""],
  [/\b(another|larger) --model\b/g, "$1 /model"],
  [/\bpi auth login\b/g, "/login"],
  [/\bpass --api-key\./g, "replace it with /login."],
];

export const withCommands = (error: string): string =>
  REMEDIES.reduce((text, [flag, command]) => text.replace(flag, command), error);
