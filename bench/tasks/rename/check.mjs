import assert from "node:assert/strict";
import { load } from "../checks.mjs";

const items = [{ price: 20, count: 2 }];
const price = await load("price.mjs");
assert.deepEqual(Object.keys(price), ["calcTax", "subtotal"]);
assert.equal(price.subtotal(items), 40);
assert.equal((await load("receipt.mjs")).receipt(items), "Total: 50");
assert.equal((await load("shipping.mjs")).shipping(items), 5);
