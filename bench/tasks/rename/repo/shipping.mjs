import { calc } from "./price.mjs";

export const shipping = (items) => (calc(items) >= 50 ? 0 : 5);
