// A guard: asks before the model's write or edit touches a secret or a lockfile, and refuses when nobody can answer.
// It does not look inside shell commands; --sandbox is what confines those.
import type { ExtensionAPI } from "pi-coding-agent";
import { isToolCallEventType } from "pi-coding-agent";

const PROTECTED = /(^|[/\\@])(\.env(\.[\w.]+)?|package-lock\.json|pnpm-lock\.yaml)$/i;

export default function (pi: ExtensionAPI) {
  pi.on("tool_call", async (event, ctx) => {
    if (!isToolCallEventType("write", event) && !isToolCallEventType("edit", event)) return;
    const { path } = event.input;
    if (!PROTECTED.test(path) || (await ctx.ui.confirm("Change a protected file?", path))) return;
    return { block: true, reason: `${path} is protected. Tell the user what it should say instead.` };
  });
}
