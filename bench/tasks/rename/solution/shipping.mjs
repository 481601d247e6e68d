import { subtotal } from "./price.mjs";

export const shipping = (items) => (subtotal(items) >= 50 ? 0 : 5);
