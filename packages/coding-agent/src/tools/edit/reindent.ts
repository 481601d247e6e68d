const TAB_WIDTH = 4;

const indentOf = (line = "") => /^[ \t]*/.exec(line)?.[0] ?? "";

/** The indentation of one line as the model gave it, and as the file has it. */
interface Pair {
  given: string;
  found: string;
}

/** Learns from the matched lines how the model's indentation maps to the file's, and applies that to new lines. */
export function reindenter(given: string[], found: string[]): (line: string, row: number) => string {
  // A first line without indentation may just start in the middle of the file's line, and so teaches nothing.
  const startsBare = indentOf(given[0]) === "";
  const byRow = given.map((line, row): Pair | undefined =>
    line.trim() === "" || (row === 0 && startsBare)
      ? undefined
      : { given: indentOf(line), found: indentOf(found[row]) },
  );
  const pairs = [...new Map(byRow.flatMap((pair) => (pair ? [[pair.given, pair]] : []))).values()];
  const unit = pairs.find((pair) => pair.found !== "")?.found[0] ?? " ";
  const scale = scaleOf(pairs, unit);

  return (line, row) => {
    if (line.trim() === "" || (row === 0 && startsBare)) return line;
    const indent = indentOf(line);
    const distance = (pair: Pair) => indent.length - pair.given.length;
    const own = byRow[row];
    const [nearest] = own?.given === indent ? [own] : pairs.toSorted((a, b) => distance(a) ** 2 - distance(b) ** 2);
    if (!nearest) return line;
    const width = Math.max(0, nearest.found.length + Math.round(distance(nearest) * scale));
    return (distance(nearest) === 0 ? nearest.found : unit.repeat(width)) + line.slice(indent.length);
  };
}

/** How many of the file's blanks one of the model's is worth. */
function scaleOf(pairs: Pair[], unit: string): number {
  const [first] = pairs;
  if (!first) return 1;
  const other = pairs.find((pair) => pair.given.length !== first.given.length);
  const slope = other && (other.found.length - first.found.length) / (other.given.length - first.given.length);
  if (slope && slope > 0) return slope;
  if (first.given !== "" && first.found !== "" && first.given[0] !== unit)
    return first.found.length / first.given.length;
  return unit === "\t" && first.given === "" ? 1 / TAB_WIDTH : 1;
}
