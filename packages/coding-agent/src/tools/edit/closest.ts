import { truncateLine } from "../../text/truncate.ts";
import type { Span } from "./fold.ts";
import { MAX_LOOSE_LENGTH } from "./match.ts";

const MAX_SEARCHED_LINES = 250_000;
const MAX_SHOWN_LINES = 40;
const MAX_LINE_LENGTH = 300;

/** The number of the line that holds `at`, counted on from an earlier place whose line is known. */
export function lineAt(text: string, at: number, from = 0, fromLine = 1): number {
  let line = fromLine;
  for (let feed = text.indexOf("\n", from); feed !== -1 && feed < at; feed = text.indexOf("\n", feed + 1)) line++;
  return line;
}

const numbered = (lines: string[], first: number) =>
  lines.map((line, i) => `${first + i}|${truncateLine(line, MAX_LINE_LENGTH).text}`).join("\n");

/** Each match with a line on either side. */
export function showMatches(text: string, spans: Span[]): string {
  const show = ({ start }: Span) => {
    const before = text
      .slice(Math.max(0, start - MAX_LINE_LENGTH / 2), start)
      .split("\n")
      .slice(-2);
    const after = text.slice(start, start + 2 * MAX_LINE_LENGTH).split("\n", 2);
    const lines = (before.join("\n") + after.join("\n")).split(/\r?\n/);
    return numbered(lines, lineAt(text, start) - before.length + 1);
  };
  return spans.map(show).join("\n--\n");
}

function trigrams(line: string): Set<string> {
  const padded = ` ${line.trim().slice(0, MAX_LINE_LENGTH).toLowerCase()} `;
  const found = new Set<string>();
  for (let i = 0; i + 3 <= padded.length; i++) found.add(padded.slice(i, i + 3));
  return found;
}

/** The run of lines that is most like `wanted`, with a line on either side. */
export function showClosest(text: string, wanted: string): string {
  const lines = text.slice(0, MAX_LOOSE_LENGTH).split(/\r?\n/, MAX_SEARCHED_LINES);
  const wantedLines = wanted.trim().split("\n").map(trigrams);
  const known = new Set(wantedLines.flatMap((line) => [...line]));
  const wantedSize = wantedLines.reduce((sum, line) => sum + line.size, 0);
  const height = wantedLines.length;

  const scores = lines.map((line) => {
    const own = [...trigrams(line)];
    return { hits: own.filter((trigram) => known.has(trigram)).length, size: own.length };
  });
  let best = { first: 0, likeness: 0 };
  let [hits, size] = [0, 0];
  for (const [last, score] of scores.entries()) {
    hits += score.hits - (scores[last - height]?.hits ?? 0);
    size += score.size - (scores[last - height]?.size ?? 0);
    const likeness = Math.min(hits, wantedSize) / (size + wantedSize);
    if (likeness > best.likeness) best = { first: Math.max(0, last - height), likeness };
  }
  return numbered(lines.slice(best.first, best.first + Math.min(height + 2, MAX_SHOWN_LINES)), best.first + 1);
}
