// The sandbox starts two programs of its own. Each is one file, apart from the bundle.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";

const RUNTIME = "node_modules/@anthropic-ai/sandbox-runtime";
/** The sandbox's library looks for these beside the file that it is bundled into. Its programs for Windows are left out. */
const RUNTIME_FILES = [
  "vendor/seccomp/x64/apply-seccomp",
  "vendor/seccomp/arm64/apply-seccomp",
  "vendor/java-proxy-agent/srt-proxy-agent.jar",
];

export async function buildSandboxPrograms(external: string[], to: string): Promise<void> {
  for (const name of ["helper", "supervisor"]) {
    await build({
      input: `src/features/sandbox/programs/${name}.ts`,
      platform: "node",
      external,
      output: { file: join(to, `sandbox-${name}.mjs`), format: "esm", minify: true, codeSplitting: false },
    });
  }
  for (const file of RUNTIME_FILES) cpSync(join(RUNTIME, file), join(to, file));
  cpSync(join(RUNTIME, "LICENSE"), join(to, "vendor/LICENSE"));
}
