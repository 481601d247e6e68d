import { theme } from "../terminal/theme.ts";

/** Whether a text, such as a notice, holds a unified diff. */
export const hasDiff = (text: string): boolean => /^(diff --git |@@ -\d)/m.test(text);

/** `line` with the words that `other` does not share at either end marked, unless that is most of it. */
function markChange(line: string, other: string): string {
  const words = (text: string) => text.match(/^[+-](?: *\d+ )?|\w+|./gu) ?? [];
  const [ours, theirs] = [words(line), words(other)];
  let start = 1;
  while (start < ours.length && ours[start] === theirs[start]) start++;
  let back = 0;
  while (start + back < Math.min(ours.length, theirs.length) && ours.at(-1 - back) === theirs.at(-1 - back)) back++;
  const end = ours.length - back;
  const changed = ours.slice(start, end).join("");
  if (changed.length > line.length / 2) return line;
  return ours.slice(0, start).join("") + theme.inverse(changed) + ours.slice(end).join("");
}

/** Colours the lines of a diff. Where one line replaces one, what changed within it stands out. */
export function paintDiff(lines: string[]): string[] {
  const isSwap = (at: number) =>
    /^[^-]-\+[^+]$/.test([-1, 0, 1, 2].map((offset) => lines[at + offset]?.[0] ?? " ").join(""));
  return lines.map((line, at) => {
    if (/^(diff --git |--- (a\/|\/dev)|\+\+\+ (b\/|\/dev))/.test(line)) return theme.bold(line);
    if (line.startsWith("@@")) return theme.accent(line);
    if (line.startsWith("-")) return theme.bad(isSwap(at) ? markChange(line, lines[at + 1] ?? "") : line);
    if (line.startsWith("+")) return theme.good(isSwap(at - 1) ? markChange(line, lines[at - 1] ?? "") : line);
    return line;
  });
}
