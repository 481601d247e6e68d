import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../../errors.ts";

/** Opens `text` in the user's editor, which needs the terminal, and resolves with what was saved. */
export async function editExternally(text: string, setting?: string): Promise<string> {
  const fallback = process.platform === "win32" ? "notepad" : "vi";
  const command = setting || process.env.VISUAL || process.env.EDITOR || fallback;
  const folder = await mkdtemp(join(tmpdir(), "pi-prompt-"));
  const file = join(folder, "prompt.md");
  try {
    await writeFile(file, text);
    // The command may have arguments, so a shell reads it. The path goes by a variable, which needs no quoting rules.
    const line = `${command} ${process.platform === "win32" ? '"%PI_PROMPT_FILE%"' : '"$PI_PROMPT_FILE"'}`;
    const editor = spawn(line, { shell: true, stdio: "inherit", env: { ...process.env, PI_PROMPT_FILE: file } });
    const [code, signal] = await once(editor, "exit");
    if (code === 127) throw new UserError(`The editor "${command}" was not found. Set $EDITOR to one that is here.`);
    if (code !== 0)
      throw new UserError(`The editor "${command}" ended with ${code ?? signal}, so the text is unchanged.`);
    return new TextDecoder().decode(await readFile(file)).replace(/\r?\n$/, "");
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
