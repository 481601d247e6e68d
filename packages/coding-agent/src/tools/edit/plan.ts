import { messageOf } from "../../errors.ts";
import type { Edit } from "../schemas.ts";
import { lineAt, showClosest, showMatches } from "./closest.ts";
import { type FileText, inFileEncoding } from "./file-text.ts";
import { Matcher } from "./match.ts";
import { type Replacement, replacementFor } from "./replacement.ts";

const MAX_FAULTS_SHOWN = 3;

interface Planned extends Replacement {
  index: number;
  /** The match needed forgiving. */
  loose: boolean;
}

/** Where each edit lands, in the order of the file. If any cannot, the error tells how to mend it. */
export function planEdits(file: FileText, edits: Edit[]): Planned[] {
  const matcher = new Matcher(file.text);
  const planned: Planned[] = [];
  const faults: string[] = [];
  for (const [index, edit] of edits.entries()) {
    try {
      planned.push({ index, ...place(inFileEncoding(edit, file), matcher) });
    } catch (error) {
      if (faults.push(`edits[${index}]: ${messageOf(error)}`) === MAX_FAULTS_SHOWN) break;
    }
  }
  if (faults.length > 0) throw new Error(faults.join("\n\n"));

  planned.sort((a, b) => a.start - b.start);
  for (const [i, next] of planned.entries()) {
    const previous = planned[i - 1];
    if (!previous || previous.end <= next.start) continue;
    const line = lineAt(file.text, next.start);
    throw new Error(`edits[${previous.index}] and edits[${next.index}] overlap at line ${line}. Join them into one.`);
  }
  return planned;
}

function place(edit: Edit, matcher: Matcher): Replacement & { loose: boolean } {
  const { text } = matcher;
  if (edit.oldText === "") throw new Error("oldText is empty. To insert, give a line next to the place and repeat it.");
  if (text === "") throw new Error("the file is empty. Use write.");
  const { spans, loose } = matcher.find(edit.oldText);
  const [span] = spans;
  if (!span) throw new Error(`oldText was not found. The closest lines:\n${showClosest(text, edit.oldText)}`);
  if (spans.length > 1) {
    throw new Error(
      `oldText matches more than once. Add nearby lines to tell these apart:\n${showMatches(text, spans)}`,
    );
  }
  return { ...replacementFor(text, span, edit, loose), loose };
}
