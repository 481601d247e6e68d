import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { SessionManager } from "../../src/log/session-manager.ts";
import { readSession } from "../../src/log/tree.ts";
import { buildReport, reportJson } from "../../src/reports/report.ts";
import { reportHtml } from "../../src/reports/report-html.ts";
import { stepText, totalsText } from "../../src/reports/report-text.ts";
import { renderSessionHtml } from "../../src/reports/session-html.ts";
import { Timeline } from "../../src/reports/timeline.ts";
import { callTool, createProject, eventually, parseLines } from "../support/project.ts";
import { call, fixture, reply, result, user } from "../support/sessions.ts";

const recordsOf = (name) => parseLines(fs.readFileSync(fixture(name), "utf8"));

function reportOf(records) {
  const timeline = new Timeline();
  for (const record of records) timeline.add(record);
  timeline.finish();
  return buildReport(timeline);
}

describe("the timeline", () => {
  test("a session's time is divided among its steps, without the wait for the user", () => {
    const report = reportOf(recordsOf("v3"));
    expect(report).toMatchObject({ turns: 4, durationMs: 18_000, modelMs: 11_000, toolMs: 5000, cacheHitRate: 0.75 });
    expect(report).toMatchObject({ retries: 1, compactions: 1, errors: 2, usage: { cost: { total: 0.4 } } });
    expect(report.tools.bash).toEqual({ calls: 1, errors: 1, durationMs: 4000 });
  });

  test.each(["v1", "v2"])("a %s file is read too", (name) => {
    expect(reportOf(recordsOf(name))).toMatchObject({ turns: 2, compactions: 1, usage: { totalTokens: 240 } });
  });

  test("a run that was killed ends with the call that it was waiting for", () => {
    const messages = [user("go"), reply([call("a", "bash", { command: "npm test" })])];
    const { steps } = reportOf(messages.map((message) => ({ type: "message_end", message })));
    expect(steps.at(-1)).toMatchObject({ kind: "end", label: "no result from: bash npm test" });
  });

  test("events that carry no lengths are timed by what follows them, and overlapping tools count once", () => {
    const messages = [
      { ...user("go"), timestamp: 1000 },
      reply([call("a"), call("b")], { timestamp: 1000 }),
      ...["a", "b"].map((id) => result(id, "ok", { timestamp: 4000, durationMs: 1000 })),
      reply("done", { timestamp: 4000 }),
    ];
    const settled = { type: "agent_settled", outcome: "done", durationMs: 3500, usage: { cost: { total: null } } };
    const report = reportOf([...messages.map((message) => ({ type: "message_end", message })), settled]);
    expect(report).toMatchObject({ durationMs: 3500, modelMs: 2500, toolMs: 1000, outcome: "done" });
    expect(JSON.parse(reportJson(report)).usage.cost.total).toBeNull();
    expect(totalsText(report)).toContain("price unknown");
  });
});

describe("content stays text", () => {
  const hostile = `"'></pre><script>alert(1)</script>\x1b]0;title\x07`;
  const session = SessionManager.inMemory(hostile);
  const image = { type: "image", mimeType: "image/png", data: hostile };
  const first = session.appendMessage(user([{ type: "text", text: hostile }, image, { ...image, mimeType: hostile }]));
  const blocks = [{ type: "thinking", thinking: hostile }, call("1", hostile, { [hostile]: hostile })];
  session.appendMessage(reply(blocks, { model: hostile, stopReason: "error", errorMessage: hostile }));
  session.appendMessage(result("1", hostile, { toolName: hostile, isError: true, details: { diff: hostile } }));
  session.appendLabelChange(first, hostile);
  session.appendSessionInfo(hostile);
  const report = reportOf(session.getEntries());

  test("in both pages", () => {
    for (const page of [
      renderSessionHtml(session.getHeader(), session.getEntries(), session.getLeafId()),
      reportHtml(report),
    ]) {
      expect(page).toContain("&#60;script&#62;");
      expect(page).not.toMatch(/<script|"'>/);
    }
  });

  test("in a terminal", () => {
    const text = report.steps.map((step) => stepText(step, { columns: 200, fullMs: 1 })) + totalsText(report);
    expect(text).not.toContain("\x1b]");
  });
});

test("the export shows thinking, calls, diffs, summaries, other branches and the cost", () => {
  const { header, entries, leafId } = readSession(fixture("v3"));
  const page = renderSessionHtml(header, entries, leafId);
  expect(page).toMatch(
    /Fix sum.*\$0\.40.*Run the tests first.*npm test.*class="added">\+2.*Compacted.*Other branches.*Try it/s,
  );
  expect(page).not.toMatch(/https?:|another program/);
});

describe("the commands", () => {
  test("inspect gives the same figures for a run's events and for its session", async () => {
    const project = await createProject([{ status: 503 }, callTool("bash", { command: "exit 1" }), "done"]);
    const { stdout: events } = await project.run(["--mode", "json", "go"]);
    for (const [args, input] of [[["-"], events], [[]]]) {
      const report = JSON.parse((await project.run(["inspect", "--json", ...args], { input })).stdout);
      expect(report).toMatchObject({
        turns: 3,
        retries: 1,
        usage: { totalTokens: 240 },
        tools: { bash: { errors: 1 } },
      });
    }
    expect((await project.run(["inspect"])).stdout).toMatch(/bash exit 1.*Cost +\$0\.20/s);
  });

  test("inspect accounts for the time and the result of each --verify", async () => {
    const project = await createProject(["done", callTool("write", { path: "fixed", content: "" }), "done"]);
    const { stdout: events } = await project.run(["--mode", "json", "--verify", "test -e fixed", "go"]);
    for (const [args, input] of [[["-"], events], [[]]]) {
      const { steps, verifyMs } = JSON.parse((await project.run(["inspect", "--json", ...args], { input })).stdout);
      const checks = steps.filter(({ kind }) => kind === "verify");
      expect(checks.map(({ label, error }) => [label, error])).toEqual([
        ["test -e fixed", "exited with code 1"],
        ["test -e fixed", undefined],
      ]);
      expect(verifyMs).toBe(checks[0].durationMs + checks[1].durationMs);
    }
  });

  test("inspect shows a step while the stream is still open", async () => {
    const project = await createProject();
    const run = project.start(["inspect", "-"], { input: true });
    run.child.stdin.write(`not json\n${JSON.stringify({ type: "message_end", message: user("early") })}\n`);
    await eventually(() => run.stdout.includes("early"));
    run.child.stdin.end();
    expect(await run.ended).toMatchObject({ code: 0, stderr: expect.stringContaining("1 damaged line") });
  });

  test("pages go where they are asked to, but never over a session", async () => {
    const project = await createProject([], { files: { "run.jsonl": fs.readFileSync(fixture("v3")) } });
    await project.run(["--export", "run.jsonl"]);
    await project.run(["inspect", "run.jsonl", "--html", "time.html"]);
    expect(project.read("pi-session-run.html")).toContain("Fix sum");
    expect((await project.run(["inspect", "--html", "run.jsonl"])).stdout).toBe(project.read("time.html"));
    expect((await project.run(["--export", "run.jsonl", "run.jsonl"])).code).toBe(2);
    expect(project.read("run.jsonl")).toBe(fs.readFileSync(fixture("v3"), "utf8"));
  });

  test.each([
    [[], "no session"],
    [["gone.jsonl"], "no such file"],
    [["notes.txt"], "Found no run"],
  ])("inspect %j says what is wrong", async (args, cause) => {
    const project = await createProject([], { files: { "notes.txt": "hello" } });
    expect(await project.run(["inspect", ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  });
});

test("the totals say how the last check ended", async () => {
  const project = await createProject(() => "Fixed.");
  await project.run(["-p", "--verify", "false", "--verify-attempts", "1", "go"]);
  expect((await project.run(["inspect"])).stdout).toMatch(/^Last check +failed\nEnded +with a failed check$/m);
  await project.run(["-p", "--verify", "true", "go"]);
  expect((await project.run(["inspect"])).stdout).toMatch(/^Last check +passed\nEnded +with a passed check$/m);
});
