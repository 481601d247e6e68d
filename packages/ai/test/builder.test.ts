import { createAssistantMessageEventStream, lazyStream, streamFromChunks } from "@pi/ai";
import { expect, test } from "vitest";
import { call, collect, hello, modelOf, reply, result } from "./support/messages.ts";

const model = modelOf("custom");
const finish = { type: "finish", reason: "stop" };
const word = (delta) => ({ type: "text", key: 0, delta });

function play(chunks, context = hello, options = {}) {
  return streamFromChunks(async function* () {
    yield* chunks;
  })(model, context, options);
}

test("each event keeps the message as it was then", async () => {
  const events = await collect(play([word("a"), word("b"), finish]));
  expect(events.map(({ type, partial }) => [type, partial.content[0]?.text])).toEqual([
    ["start", undefined],
    ["text_start", ""],
    ["text_delta", "a"],
    ["text_delta", "ab"],
    ["text_end", "ab"],
    ["done", "ab"],
  ]);
});

test.each([
  ['{"path":"a', {}, /not valid JSON/],
  ["[1]", {}, /not a JSON object/],
  ["", {}, /^$/],
  ['"{\\"path\\":\\"a\\"}"', { path: "a" }, /^$/],
])("the arguments %j are never guessed at", async (delta, parsed, error) => {
  const { content } = await play([{ type: "toolCall", key: 0, id: "x", name: "read", delta }, finish]).result();
  expect(content[0].arguments).toEqual(parsed);
  expect(content[0].argumentsError ?? "").toMatch(error);
});

test("missing and repeated call ids become unique, also against the history", async () => {
  const calls = [undefined, "a", "a", "old"].map((id, key) => ({
    type: "toolCall",
    key,
    id,
    name: "read",
    delta: "{}",
  }));
  const { content } = await play([...calls, finish], {
    messages: [reply(model, [call("old")]), result("old")],
  }).result();
  expect(new Set([...content.map(({ id }) => id), "old", undefined]).size).toBe(6);
  expect(content[1].id).toBe("a");
});

test("a reply records how long it took, however it ends", async () => {
  for (const chunks of [[finish], []]) expect((await play(chunks).result()).durationMs).toBeGreaterThanOrEqual(0);
});

test("nothing is pulled before the reader asks", async () => {
  let pulled = 0;
  function* endless() {
    while (++pulled) yield word("a");
  }
  for await (const { type } of play(endless())) {
    // A builder that read ahead would do so before the event loop turns.
    await new Promise(setImmediate);
    if (type === "text_delta") break;
  }
  expect(pulled).toBe(1);
});

test("asking for the result first loses no event", async () => {
  const stream = play([word("a"), word("b"), finish]);
  const [message, events] = await Promise.all([stream.result(), collect(stream)]);
  expect(events.map(({ type }) => type).join()).toBe("start,text_start,text_delta,text_delta,text_end,done");
  expect(events.at(-1).message).toBe(message);
});

test("a signal that has already fired starts nothing", async () => {
  const events = await collect(play([word("a"), finish], hello, { signal: AbortSignal.abort() }));
  expect(events.map(({ type, reason }) => reason ?? type)).toEqual(["start", "aborted"]);
});

test("lazyStream turns a failed load into an error of the kind that it names", async () => {
  const load = () => Promise.reject(Object.assign(new Error("Signed out"), { failure: { kind: "auth" } }));
  expect(await collect(lazyStream(model, load))).toMatchObject([
    { type: "start" },
    { type: "error", error: { errorMessage: "Signed out", failure: { kind: "auth" } } },
  ]);
});

test("lazyStream stops waiting for a load on abort", async () => {
  const stream = lazyStream(model, () => new Promise(() => {}), AbortSignal.timeout(5));
  expect((await stream.result()).stopReason).toBe("aborted");
});

test("a reader that leaves a lazyStream ends its request, or keeps it from starting", async () => {
  const steps = [];
  const stream = streamFromChunks(async function* () {
    try {
      yield* [word("a"), word("b"), finish];
    } finally {
      steps.push("ended");
    }
  });
  const load = async () => {
    steps.push("loaded");
    return stream(model, hello);
  };

  const unread = lazyStream(model, load);
  await unread[Symbol.asyncIterator]().return();
  expect([(await unread.result()).stopReason, steps]).toEqual(["aborted", []]);

  const left = lazyStream(model, async () => lazyStream(model, load));
  for await (const event of left) if (event.type === "text_delta") break;
  expect(await left.result()).toMatchObject({ stopReason: "aborted", content: [{ text: "a" }] });
  expect(steps).toEqual(["loaded", "ended"]);
});

test("a pushed stream delivers its events, and one that stops short is an error", async () => {
  const message = reply(model, []);
  const whole = createAssistantMessageEventStream();
  whole.push({ type: "start", partial: message });
  setTimeout(() => whole.push({ type: "done", reason: "stop", message }));
  expect(await collect(whole)).toMatchObject([{ type: "start" }, { type: "done", partial: message }]);
  const cut = createAssistantMessageEventStream();
  cut.end();
  expect((await lazyStream(model, async () => cut).result()).failure).toEqual({ kind: "transient" });
});
