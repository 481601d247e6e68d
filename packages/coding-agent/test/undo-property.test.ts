import fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Recorder } from "../src/extensions/checkpoints/recorder.ts";
import { undo } from "../src/extensions/checkpoints/undo.ts";
import { WorkTree } from "../src/extensions/checkpoints/work-tree.ts";
import { contents, createRepository } from "./support/git.ts";

const layout = fc.array(
  fc.record({
    path: fc.array(fc.constantFrom("a", "b"), { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/")),
    bytes: fc.uint8Array({ maxLength: 2 }),
    kind: fc.constantFrom(0o644, 0o600, 0o755, "link"),
  }),
  { maxLength: 5 },
);

/** Replaces all files. One that would lie on or under an earlier one is left out. */
function arrange(cwd, files) {
  for (const name of ["a", "b"]) fs.rmSync(join(cwd, name), { recursive: true, force: true });
  const made = [];
  for (const { path, bytes, kind } of files) {
    if (made.some((other) => other.startsWith(path) || path.startsWith(other))) continue;
    made.push(path);
    fs.mkdirSync(dirname(join(cwd, path)), { recursive: true });
    if (kind === "link") fs.symlinkSync(bytes.length > 0 ? "b" : ".", join(cwd, path));
    else fs.writeFileSync(join(cwd, path), bytes, { mode: kind });
  }
}

test("between any two layouts of files, folders and links, undo gives the first and again the second", async () => {
  const { cwd, agentDir, git } = await createRepository();
  const files = () => Object.entries(contents(cwd)).filter(([, state]) => !state.startsWith("40"));
  const property = fc.asyncProperty(layout, layout, fc.boolean(), async (first, second, tracked) => {
    arrange(cwd, first);
    if (tracked) git("add", "--all");
    const before = files();
    const recorder = await Recorder.begin(WorkTree.find(cwd), {
      cwd,
      agentDir,
      ownPaths: [],
      label: "",
      sessionId: "",
    });
    arrange(cwd, second);
    const after = files();
    if ((await recorder.finish()).length === 0) return void expect(after).toEqual(before);
    for (const state of [before, after]) {
      expect((await undo({ cwd, agentDir })).problem).toBeUndefined();
      expect(files()).toEqual(state);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 30 });
});
