import { calcTax, subtotal } from "./price.mjs";

export function receipt(items) {
  const net = subtotal(items);
  return `Total: ${net + calcTax(net)}`;
}
