import { Box, Text } from "ink";
import { plural } from "../../../text/format.ts";
import { type Editor, PASTE_LABEL } from "../editor/editor.ts";
import { layOut } from "../editor/layout.ts";
import { clip } from "../terminal/cells.ts";
import type { Point } from "../terminal/screen.ts";
import { theme } from "../terminal/theme.ts";
import { draw } from "./draw.ts";
import { Rows } from "./rows.tsx";

const MARK_WIDTH = 2;

/** The columns for text in a box `width` wide. The last one is kept for the cursor. */
export const textWidth = (width: number): number => width - MARK_WIDTH - 1;

interface InputBoxProps {
  width: number;
  /** Already wrapped. */
  heading: string[];
  mark: string;
  lines: string[];
  /** How many rows are scrolled out of sight. */
  hidden: { above: number; below: number };
}

function Border({ width, note }: { width: number; note: string }) {
  return <Text dimColor>{clip(note && `── ${note} `, width).padEnd(width, "─")}</Text>;
}

function InputBox({ width, heading, mark, lines, hidden }: InputBoxProps) {
  return (
    <Box flexDirection="column">
      <Border width={width} note={hidden.above > 0 ? `↑ ${plural(hidden.above, "row")}` : ""} />
      <Rows width={width} lines={heading} />
      <Box>
        <Box width={MARK_WIDTH} flexShrink={0}>
          <Text>{mark}</Text>
        </Box>
        <Rows width={width - MARK_WIDTH} lines={lines} />
      </Box>
      <Border width={width} note={hidden.below > 0 ? `↓ ${plural(hidden.below, "row")}` : ""} />
    </Box>
  );
}

interface InputOptions {
  width: number;
  maxRows: number;
  heading?: string[];
  placeholder?: string;
  mark?: string;
}

/** An editor between two rules, scrolled to its cursor, and where that cursor is. */
export function drawInput(editor: Editor, options: InputOptions): { rows: string[]; cursor: Point } {
  const { width, maxRows, heading = [], placeholder = "", mark = theme.accent("❯") } = options;
  const { rows, cursor } = layOut(editor, textWidth(width));
  const above = Math.max(0, Math.min(cursor.y - Math.floor(maxRows / 2), rows.length - maxRows));
  const shown = rows.slice(above, above + maxRows);
  const marked = shown.map(({ text }) => text.replace(PASTE_LABEL, (label) => theme.accent(label)));
  const lines = editor.text === "" ? [theme.dim(placeholder)] : marked;
  const hidden = { above, below: rows.length - above - shown.length };
  return {
    rows: draw(InputBox, { width, heading, mark, lines, hidden }),
    cursor: { x: MARK_WIDTH + cursor.x, y: 1 + heading.length + cursor.y - above },
  };
}
