// Checkpoints, /undo and /diff. Nothing else in this folder is loaded before a tool is about to change something.
import type { ExtensionAPI, ExtensionContext } from "../../core/extension/api.ts";
import { messageOf } from "../../errors.ts";
import { oneLine } from "../../text/controls.ts";
import { resolvePath } from "../../tools/paths.ts";
import type { Recorder } from "./recorder.ts";

/** A checkpoint that fails never fails the run. */
async function orWarn<T>(ctx: ExtensionContext, work: Promise<T> | undefined): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    const cause = messageOf(error).replace(/\.$/, "");
    const warning = `A checkpoint failed, so pi undo may not cover this prompt: ${cause}. The setting checkpoints.enabled turns them off.`;
    ctx.ui.notify(warning, "warning");
    return undefined;
  }
}

export function checkpoints(pi: ExtensionAPI): void {
  let label = "";
  let recording: Promise<Recorder | undefined> | undefined;

  async function begin({ cwd, agentDir, signal, sessionManager: log }: ExtensionContext) {
    const tree = (await import("./work-tree.ts")).WorkTree.find(cwd);
    if (!tree) return undefined;
    const { Recorder } = await import("./recorder.ts");
    const ownPaths = [agentDir, log.getSessionFile() ?? agentDir];
    try {
      return await Recorder.begin(tree, { cwd, agentDir, ownPaths, label, sessionId: log.getSessionId(), signal });
    } catch (error) {
      // The tool will not run either, so there is nothing to warn of.
      if (signal?.aborted) return undefined;
      throw error;
    }
  }

  pi.on("before_agent_start", ({ prompt }, ctx) => {
    // Piped text comes first, and the request last.
    const request = prompt.trimEnd();
    label = oneLine(ctx.modelRegistry.redact(request.slice(request.lastIndexOf("\n\n") + 1).slice(0, 1000)), 60);
  });
  pi.on("tool_call", async ({ toolName, input }, ctx) => {
    if (!ctx.settings.checkpoints.enabled || pi.getAllTools().find(({ name }) => name === toolName)?.readOnly) return;
    recording ??= orWarn(ctx, begin(ctx));
    const recorder = await recording;
    if (typeof input.path === "string") await orWarn(ctx, recorder?.include(resolvePath(ctx.cwd, input.path)));
  });
  pi.on("prompt_end", async (_event, ctx) => {
    const recorder = await recording;
    recording = undefined;
    return { filesChanged: await orWarn(ctx, recorder?.finish()) };
  });

  pi.registerCommand("undo", {
    description: "Take back the last prompt's changes to files; again to redo. Takes a number, and --force",
    handler: async (args, ctx) => (await import("./commands.ts")).undoCommand(pi, args, ctx),
  });
  pi.registerCommand("diff", {
    description: "Show the last prompt's changes to files. Takes a number, --stat or --list",
    handler: async (args, ctx) => (await import("./commands.ts")).diffCommand(args, ctx),
  });
}
