// A tool and a command that share state. The state is in the session, so it follows --continue, /fork and /tree.
import type { ExtensionAPI, ExtensionContext } from "pi-coding-agent";
import { Type } from "pi-coding-agent/ai";

const notesOf = (ctx: ExtensionContext) =>
  ctx.sessionManager
    .getBranch()
    .flatMap((entry) => (entry.type === "custom" && entry.customType === "note" ? [`- ${entry.data}`] : []));

export default function (pi: ExtensionAPI) {
  pi.registerTool({
    name: "note",
    description: "Keep one short fact for the user to read later",
    parameters: Type.Object({ text: Type.String() }),
    async execute(_id, { text }) {
      pi.appendEntry("note", text);
      return { content: [{ type: "text", text: "Noted." }] };
    },
  });

  pi.registerCommand("notes", {
    description: "Show the notes of this branch",
    handler: (_args, ctx) => ctx.ui.notify(notesOf(ctx).join("\n") || "There are no notes."),
  });
}
