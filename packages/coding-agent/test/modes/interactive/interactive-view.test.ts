import { stripVTControlCharacters as bare } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { clip, widthOf, wrap } from "../../../src/modes/interactive/terminal/cells.ts";
import { Screen } from "../../../src/modes/interactive/terminal/screen.ts";
import { renderEntry } from "../../../src/modes/interactive/transcript/entry.ts";
import { renderMarkdown } from "../../../src/modes/interactive/transcript/markdown.ts";
import { Printer } from "../../../src/modes/interactive/transcript/printer.ts";
import { EMPTY_VIEW, entriesOf, reduce } from "../../../src/modes/interactive/view-state.ts";
import { createEmulator } from "../../support/terminal.ts";

const markdown = (source, width = 40) => bare(renderMarkdown(source, width).join("\n"));

describe("the view's state", () => {
  const reply = (...content) => ({ role: "assistant", content });
  const update = (message, type, contentIndex) => ({
    type: "message_update",
    message,
    assistantMessageEvent: { type, contentIndex },
  });
  const after = (...events) => events.reduce((state, event) => Object.freeze(reduce(state, event)), EMPTY_VIEW);
  const thought = { type: "thinking", thinking: "hm" };
  const said = { type: "text", text: "so" };

  test("a block streams until its end, and is finished once", () => {
    const events = [
      { type: "message_start", message: reply() },
      update(reply(thought), "thinking_end", 0),
      update(reply(thought, said), "text_delta", 1),
    ];
    expect(after(...events)).toMatchObject({ finished: [{ text: "hm" }], streaming: { kind: "answer", text: "so" } });
    const ended = after(...events, { type: "message_end", message: reply(thought, said) });
    expect(ended).toMatchObject({ finished: [{ text: "hm" }, { text: "so" }], streaming: undefined });
  });

  test("calls that run together keep their own output", () => {
    const call = (type, toolCallId, more) => ({
      type: `tool_execution_${type}`,
      toolCallId,
      toolName: "read",
      args: {},
      ...more,
    });
    const state = after(
      call("start", "a"),
      call("start", "b"),
      call("update", "b", { partialResult: "some" }),
      call("end", "a", { isError: true }),
    );
    expect(state).toMatchObject({ finished: [{ id: "a", state: "failed" }], running: [{ id: "b", result: "some" }] });
  });

  test("a compaction is an activity, and then a note with its sizes", () => {
    const start = { type: "compaction_start" };
    const end = { type: "compaction_end", result: { summary: "s", tokensBefore: 90_000, estimatedTokensAfter: 2000 } };
    expect(after(start).activity).toMatch(/Compacting/);
    expect(after(start, end)).toMatchObject({
      activity: undefined,
      finished: [{ title: "Compacted 90k tokens to about 2.0k" }],
    });
  });

  test("a loaded conversation joins each result to its call, and leaves out what is not for the user", () => {
    const entries = entriesOf([
      reply({ type: "toolCall", id: "a", name: "read", arguments: { path: "x" } }),
      { role: "toolResult", toolCallId: "a", toolName: "read", content: [] },
      { role: "custom", content: "hidden", display: false },
      { role: "from the future" },
    ]);
    expect(entries).toMatchObject([{ kind: "tool", args: { path: "x" }, state: "done" }]);
  });
});

test("a malformed result is a warning, not a crash", () => {
  const run = { kind: "tool", name: "own", args: {}, state: "done", result: { content: 7 } };
  expect(bare(renderEntry(run, { width: 200 })[0])).toMatch(/^! A tool cannot be shown/);
});

test("a diff that was cut short is given no count of lines", () => {
  const heading = (details) =>
    bare(
      renderEntry(
        { kind: "tool", name: "edit", args: { path: "a" }, state: "done", result: { details } },
        { width: 80 },
      )[0],
    );
  expect(heading({ diff: "+1 x", patch: "+x" })).toBe("✓ edit a · +1 −0");
  expect(heading({ diff: "+1 x\n   ... (the rest is left out)" })).toBe("✓ edit a");
});

describe("Markdown", () => {
  test.each([
    ["3. a\n   - b\n4. c", "3. a\n   • b\n4. c"],
    ["- [x] done\n- [ ] open", "• [x] done\n• [ ] open"],
    ["- [x] done\n\n- [ ] open", "• [x] done\n\n• [ ] open"],
    ["a <b> &amp; [site](http://x.test) `a &amp; b`", "a <b> & site (http://x.test) a &amp; b"],
    ["```ts\nif (a < b && c) 'x';\n```", "  if (a < b && c) 'x';"],
    ["|名|n|\n|-|-:|\n|a|10|", "名 │  n\n───┼───\na  │ 10"],
  ])("%j is shown as %j", (source, expected) => expect(markdown(source)).toBe(expected));

  test("code is coloured by its language", () => {
    expect(renderMarkdown("```py\nreturn 1\n```", 40)[0]).toContain("\x1b[35mreturn");
  });

  test("a table too wide for its columns becomes records", () => {
    const table = "|first name|second name|third name|\n|-|-|-|\n|1|2|3|";
    expect(markdown(table, 24)).toBe("first name: 1\nsecond name: 2\nthird name: 3");
  });

  test("a style is closed at a row's end and opened again on the next", () => {
    expect(wrap("\x1b[1mone two\x1b[22m", 4)).toEqual(["\x1b[1mone\x1b[22m", "\x1b[1mtwo\x1b[22m"]);
    expect(clip("\x1b[1m汉字汉字\x1b[22m", 6)).toBe("\x1b[1m汉字…\x1b[22m");
  });
});

describe("streaming", () => {
  /** Every row that is printed when `text` arrives `step` characters at a time, with `room` rows for the open part. */
  async function stream(text, step, room, width = 40) {
    const printer = new Printer({ width }, () => {});
    await printer.loadMarkdown();
    const entry = (length) => ({ kind: "answer", id: "a", text: text.slice(0, length) });
    let tallest = 0;
    for (let length = step; length < text.length; length += step) {
      tallest = Math.max(tallest, printer.advance({ ...EMPTY_VIEW, streaming: entry(length) }, room, Infinity).length);
    }
    printer.advance({ ...EMPTY_VIEW, finished: [entry(text.length)] }, room, Infinity);
    return { printed: bare(printer.take().join("\n")).replace(/^\n/, ""), tallest };
  }
  const many = (line) => Array.from({ length: 30 }, (_, index) => line(index + 1)).join("\n");
  const BLOCKS = [
    "# Title",
    "Some **bold** words, 汉字 and 🎉, enough of them to need a second row.",
    "> quoted\n> twice",
    "|a|b|\n|-|-|\n|1|a longer cell|",
    many((n) => `${n}. item`),
    many((n) => `line ${n}`),
    `\`\`\`js\n${many((n) => (n % 7 ? `  call(${n});` : ""))}\n\`\`\``,
  ];

  test("an answer is printed the same however it arrives", async () => {
    const property = fc.asyncProperty(
      fc.shuffledSubarray(BLOCKS),
      fc.integer({ min: 3, max: 300 }),
      async (blocks, step) => {
        const text = blocks.join("\n\n");
        const { printed, tallest } = await stream(text, step, 12);
        expect(printed).toBe(markdown(text));
        expect(tallest).toBeLessThanOrEqual(12);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("a paragraph taller than the screen is not taken for more of the code before it", async () => {
    const { printed } = await stream(`\`\`\`\ncode\n\`\`\`\n\n${"word ".repeat(300)}`, 20, 5);
    expect(printed).toMatch(/^ {2}code\n(\nword.*)+$/);
  });

  test.each([0, 14])("a paragraph is not left ragged when there is room for only %i rows", async (room) => {
    const text = `${"Some **bold words** here. ".repeat(40)}\nA second line.`;
    expect((await stream(text, 7, room)).printed).toBe(markdown(text));
  });

  test.each([
    ["one endless word", "🎉x".repeat(9000)],
    ["one endless paragraph", "x word ".repeat(5000)],
    ["an endless table", `|a|b|\n|-|-|\n${"|x|y|\n".repeat(2000)}`],
    ["an endless line of code", `\`\`\`\n${"x".repeat(20_000)}\n\`\`\``],
    ["quotes nested without end", `${">".repeat(9000)} x`],
  ])("%s loses nothing and fits the width", async (_, text) => {
    const { printed } = await stream(text, 5000, 10);
    expect(printed.split("x").length).toBe(text.split("x").length);
    expect(printed.isWellFormed()).toBe(true);
    expect(Math.max(...printed.split("\n").map(widthOf))).toBeLessThanOrEqual(40);
  });
});

describe("the screen", () => {
  test("shows all finished rows once and then the live ones, after any frames", async () => {
    const rows = (limits) => fc.array(fc.constantFrom("a", "b", "", "0123456789"), limits);
    const frames = fc.array(fc.tuple(rows({ maxLength: 8 }), rows({ minLength: 1, maxLength: 6 }), fc.nat()), {
      minLength: 1,
    });
    const property = fc.asyncProperty(frames, async (all) => {
      const { emulator, text } = createEmulator(10, 6);
      let output = "";
      const screen = new Screen(
        (data) => (output += data),
        () => ({ columns: 10, rows: 6 }),
      );
      for (const [finished, live, y] of all) screen.paint(finished, live, { x: 0, y: y % live.length });
      await new Promise((resolve) => emulator.write(output, resolve));
      expect(text()).toBe([...all.flatMap(([finished]) => finished), ...all.at(-1)[1]].join("\n").trimEnd());
    });
    await fc.assert(property, { seed: 1 });
  });

  test("writes only the rows that changed", () => {
    const written = [];
    const screen = new Screen(
      (data) => written.push(bare(data)),
      () => ({ columns: 80, rows: 24 }),
    );
    screen.paint([], ["answer", "editor", "footer"], { x: 0, y: 1 });
    screen.paint(["answer"], ["editor!", "footer"], { x: 0, y: 0 });
    expect(written[1].trim()).toBe("editor!");
  });
});
