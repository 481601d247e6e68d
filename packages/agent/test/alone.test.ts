import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

test("the built package runs with ai absent", () => {
  const source = join(import.meta.dirname, "..");
  const folder = mkdtempSync(join(tmpdir(), "pi-agent-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ["dist", "package.json", "node_modules/@sinclair/typebox"]) {
    cpSync(realpathSync(join(source, name)), join(folder, name), { recursive: true });
  }
  const program = `
    import { Agent } from "./dist/index.js";
    await import("@pi/ai").then(() => console.log("ai is here"), () => {});
    const reply = { role: "assistant", content: [{ type: "text", text: "alone" }], stopReason: "stop" };
    const streamFn = () => ({ async *[Symbol.asyncIterator]() {}, result: async () => reply });
    const agent = new Agent({ initialState: { model: { id: "m" } }, streamFn });
    await agent.prompt("go");
    console.log(agent.state.messages[1].content[0].text);`;
  writeFileSync(join(folder, "run.js"), program);
  expect(execFileSync(process.execPath, ["run.js"], { cwd: folder, encoding: "utf8", env: {} })).toBe("alone\n");
});
