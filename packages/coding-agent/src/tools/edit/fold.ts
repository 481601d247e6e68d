/** A way to ignore differences: each match of `pattern` is read as its stand-in, which is never longer. */
export interface Folding {
  pattern: RegExp;
  standIn(match: string, at: number, text: string): string;
}

export interface Span {
  start: number;
  end: number;
}

const RUN_LENGTH = 64 * 1024;

/** CRLF, and the lone CR of old Macs, read as LF. */
export const LINE_ENDS: Folding = { pattern: /\r\n?/g, standIn: () => "\n" };

const isLineEdge = (character: string | undefined) => character === undefined || "\r\n".includes(character);

/** Also ignores indentation and trailing blanks, the width of gaps, and the style of quotes and dashes. */
export const LOOSE: Folding = {
  pattern: /\r\n?|[ \t\u00a0\u2000-\u200a\u202f\u3000]+|[\u2018-\u201f\u2010-\u2015\u2212]/g,
  standIn(match, at, text) {
    if (match.startsWith("\r")) return "\n";
    if (match.trim() === "") return isLineEdge(text[at - 1]) || isLineEdge(text[at + match.length]) ? "" : " ";
    if (match >= "\u2018" && match <= "\u201b") return "'";
    return match >= "\u201c" && match <= "\u201f" ? '"' : "-";
  },
};

export function fold(text: string, { pattern, standIn }: Folding): string {
  // A replacement lists all its matches first, so a huge file goes through in runs of whole lines.
  const runs: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf("\n", start + RUN_LENGTH) + 1 || text.length;
    runs.push(text.slice(start, end).replace(pattern, standIn));
    start = end;
  }
  return runs.join("");
}

/** The part of `text` that a span of its folded form stands for, without the ignored blanks at either edge. */
export function unfold(text: string, { pattern, standIn }: Folding, folded: Span): Span {
  const span = { ...folded };
  let dropped = 0;
  for (const { 0: match, index } of text.matchAll(pattern)) {
    const at = index - dropped;
    if (at >= folded.end) break;
    const kept = standIn(match, index, text).length;
    dropped += match.length - kept;
    if (at + kept <= folded.start) span.start = folded.start + dropped;
    span.end = folded.end + dropped;
  }
  return span;
}
