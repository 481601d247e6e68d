import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import projects from "./vitest.workspace.ts";

export default defineConfig({
  test: {
    projects,
    globalSetup: "packages/coding-agent/test/support/shared-cache.ts",
    // A test spends much of its time waiting for a process or a timer, so one worker for each core leaves them idle.
    maxWorkers: availableParallelism() + 3,
  },
});
