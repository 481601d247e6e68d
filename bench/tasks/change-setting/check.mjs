import assert from "node:assert/strict";
import { read } from "../checks.mjs";

assert.deepEqual(JSON.parse(read("config.json")), {
  host: "localhost",
  port: 3000,
  metrics: { enabled: true, port: 9100 },
  workers: 4,
});
