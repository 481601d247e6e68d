import { calc, calcTax } from "./price.mjs";

export function receipt(items) {
  const net = calc(items);
  return `Total: ${net + calcTax(net)}`;
}
