import { parse } from "yaml";
import { messageOf } from "../../errors.ts";
import { isObject } from "../config/config-file.ts";

/** Splits Markdown into the fields between its first two `---` lines, and the rest. Throws when they are malformed. */
export function parseFrontmatter(markdown: string): { frontmatter: Record<string, unknown>; body: string } {
  const text = markdown.replace(/\r\n?/g, "\n").trimStart();
  const [first = "", ...lines] = text.split("\n");
  const isFence = (line: string) => line.trimEnd() === "---";
  if (!isFence(first)) return { frontmatter: {}, body: text.trim() };
  const end = lines.findIndex(isFence);
  if (end < 0) throw new Error("its front matter has no closing --- line");
  // The blank first line stands for the fence, so that the parser's line numbers are the file's.
  const frontmatter = parseYaml(["", ...lines.slice(0, end)].join("\n")) ?? {};
  if (!isObject(frontmatter)) throw new Error("its front matter is not a list of `key: value` lines");
  const body = lines.slice(end + 1).join("\n");
  return { frontmatter, body: body.trim() };
}

function parseYaml(text: string): unknown {
  try {
    return parse(text, { logLevel: "error" });
  } catch (error) {
    const cause = messageOf(error).replace(/:?\n.*/s, "");
    throw new Error(`its front matter is not valid YAML (${cause}); a value with a colon or brackets needs quotes`);
  }
}
