import { fileURLToPath } from "node:url";

const source = (name: string) => fileURLToPath(new URL(`packages/${name}/src/index.ts`, import.meta.url));

export default ["ai", "agent", "coding-agent"].map((name) => ({
  resolve: { alias: { "@pi/ai": source("ai"), "@pi/agent": source("agent") } },
  test: {
    name,
    root: `packages/${name}`,
    include: ["test/**/*.test.ts"],
    // A new worker for each file would add a tenth to the time.
    isolate: false,
    setupFiles: fileURLToPath(new URL("packages/ai/test/support/fresh-modules.ts", import.meta.url)),
    unstubEnvs: true,
    restoreMocks: true,
    // Many tests start the built program; the limit only catches a hang.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    env: { AWS_EC2_METADATA_DISABLED: "true", METADATA_SERVER_DETECTION: "none", NO_COLOR: "", TERM: "xterm" },
  },
}));
