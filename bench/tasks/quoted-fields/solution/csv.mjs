export function splitRow(row) {
  const field = /(?:"((?:[^"]|"")*)"|([^",]*))(,|$)/y;
  const fields = [];
  for (;;) {
    const match = field.exec(row);
    if (!match) throw new SyntaxError("A quote is not closed");
    fields.push(match[2] ?? match[1].replaceAll('""', '"'));
    if (!match[3]) return fields;
  }
}
