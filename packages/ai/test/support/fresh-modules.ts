// Runs before each test file. Files share a worker, so each is given its own copy of our modules and their state.
import { vi } from "vitest";

vi.resetModules();
// Each copy may listen for the process's exit.
process.setMaxListeners(0);
