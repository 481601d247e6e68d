import { Text } from "ink";
import { clip } from "../terminal/cells.ts";

/** Lines that each take exactly one row. */
export function Rows({ lines, width }: { lines: string[]; width: number }) {
  return lines.length === 0 ? null : <Text>{lines.map((line) => clip(line, width) || " ").join("\n")}</Text>;
}
