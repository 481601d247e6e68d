export const calcTax = (amount) => amount * 0.25;

export function calc(items) {
  return items.reduce((sum, item) => sum + item.price * item.count, 0);
}
