import type { AgentToolResult } from "@pi/agent";
import { messageOf } from "../../errors.ts";
import { formatBytes, plural } from "../../text/format.ts";
import { truncateHead } from "../../text/truncate.ts";
import { type Call, textResult } from "../call.ts";
import { readAll } from "../content/open.ts";
import { withFileMutationQueue } from "../file-queue.ts";
import { withPath } from "../paths.ts";
import type { EditToolInput } from "../schemas.ts";
import { type ChangeDetails, describeChange } from "./diff.ts";
import { decodeFile } from "./file-text.ts";
import { planEdits } from "./plan.ts";

const MAX_FILE_BYTES = 256 * 1024 * 1024;
const MAX_ECHOED_LINES = 60;

export const DETACHED = "The file was hard-linked; its other names keep the old content.";

export function edit(args: EditToolInput, call: Call): Promise<AgentToolResult<ChangeDetails>> {
  return withPath(call, "edit", args.path, (path) => withFileMutationQueue(path, () => editFile(path, args, call)));
}

async function editFile(path: string, { path: name, edits }: EditToolInput, { host, signal }: Call) {
  const { size } = await host.stat(path);
  if (size > MAX_FILE_BYTES) {
    throw new Error(`${name} is ${formatBytes(size)}, and edit takes up to ${formatBytes(MAX_FILE_BYTES)}. Use sed.`);
  }
  const file = decodeFile(await readAll(host.read(path), MAX_FILE_BYTES, name, size));
  let planned: ReturnType<typeof planEdits>;
  try {
    planned = planEdits(file, edits);
  } catch (cause) {
    const rule = edits.length > 1 ? " Each oldText is matched against the file as it is now; send them all again." : "";
    throw new Error(`${name} was not changed.${rule}\n${messageOf(cause)}`, { cause });
  }
  if (planned.every(({ start, end, text }) => file.text.slice(start, end) === text)) {
    throw new Error(`${name} was not changed: newText is what it already has.`);
  }

  const details = describeChange(name, file.text, planned);
  signal?.throwIfAborted();
  const { detached } = await host.write(path, file.replace(planned));
  const summary = `Made ${plural(edits.length, "edit")} in ${name}.`;
  // After a forgiving match the model cannot know the outcome without seeing it.
  const echo = planned.some(({ loose }) => loose)
    ? ` The match ignored whitespace or quotes:\n${truncateHead(details.diff, { maxLines: MAX_ECHOED_LINES }).content}`
    : "";
  return textResult(summary + echo, [detached && DETACHED], details);
}
