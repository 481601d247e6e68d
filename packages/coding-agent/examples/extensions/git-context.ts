// A flag and a hook: with --git-context, each prompt comes with the branch and the files that have changed.
import type { ExtensionAPI } from "pi-coding-agent";

export default function (pi: ExtensionAPI) {
  pi.registerFlag("git-context", { type: "boolean", description: "send git status with each prompt" });

  pi.on("before_agent_start", async (_event, ctx) => {
    if (!pi.getFlag("git-context")) return;
    const { stdout, code } = await pi.exec("git", ["status", "--short", "--branch"], { signal: ctx.signal });
    // A message leaves the provider's cache whole, which a changed system prompt would not.
    return code === 0 ? { message: { customType: "git-status", content: `git status:\n${stdout}` } } : undefined;
  });
}
