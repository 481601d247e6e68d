export function splitRow(row) {
  return row.split(",");
}
