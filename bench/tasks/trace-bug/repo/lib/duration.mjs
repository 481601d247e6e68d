import { UNITS } from "./units.mjs";

/** "1h30m" gives 5400. */
export function seconds(text) {
  let total = 0;
  for (const [, count, unit] of text.matchAll(/(\d+)([a-z])/g)) total += count * UNITS[unit];
  return total;
}
