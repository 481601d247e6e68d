import { breakLine, graphemes, widthOf } from "../terminal/cells.ts";
import type { Point } from "../terminal/screen.ts";
import { type Editor, moveTo } from "./editor.ts";

interface Row {
  /** Where it begins in the editor's text. */
  start: number;
  text: string;
}

/** The rows that the text takes, and the cursor among them. The cursor may stand one column past `width`. */
export function layOut({ text, cursor }: Editor, width: number): { rows: Row[]; cursor: Point } {
  const rows: Row[] = [];
  let start = 0;
  for (const line of text.replaceAll("\t", " ").split("\n")) {
    const parts = breakLine(line, width);
    if (widthOf(parts.at(-1) ?? "") > width) parts.push("");
    for (const part of parts) {
      rows.push({ start, text: part });
      start += part.length;
    }
    start++;
  }
  const y = rows.findLastIndex((row) => row.start <= cursor);
  const row = rows[y] ?? { start: 0, text: "" };
  return { rows, cursor: { x: widthOf(row.text.slice(0, cursor - row.start)), y } };
}

/** Moves to the row above or below, as near the same column as can be. Undefined when there is no such row. */
export function moveRow(editor: Editor, step: 1 | -1, width: number): Editor | undefined {
  const { rows, cursor } = layOut(editor, width);
  const row = rows[cursor.y + step];
  if (!row) return undefined;
  const nextStart = rows[cursor.y + step + 1]?.start ?? Infinity;
  let target = row.start;
  let x = 0;
  for (const grapheme of graphemes(row.text)) {
    x += widthOf(grapheme);
    if (x > cursor.x || target + grapheme.length >= nextStart) break;
    target += grapheme.length;
  }
  return moveTo(editor, target);
}
