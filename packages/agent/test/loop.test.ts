import { setImmediate as tick } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Agent, setDefaultStreamFn } from "../src/index.ts";
import { call, model, say, scripted, setUp, text, tool, use } from "./script.ts";

const lastText = (request) => request.messages.at(-1).content[0].text;

test("a run with one tool call emits its events in order", async () => {
  const { agent, events } = setUp([use(call("t"))], [tool("t", async () => text("ok"))]);
  await agent.prompt("go");
  expect(events.map((event) => event.type).join(" ")).toBe(
    "agent_start turn_start message_start message_end message_start message_update message_end " +
      "tool_execution_start tool_execution_end message_start message_end turn_end " +
      "turn_start message_start message_update message_end turn_end agent_end",
  );
  expect(events.at(-1).messages).toEqual(agent.state.messages);
});

test("subscribers see the state after the event, one after another", async () => {
  const { agent } = setUp([say("hi")]);
  const seen = [];
  agent.subscribe(async (event) => {
    await tick();
    if (event.type === "message_update") seen.push(agent.state.streamingMessage === event.message);
    if (event.type === "message_end") seen.push(agent.state.messages.at(-1) === event.message);
  });
  agent.subscribe((event) => void (event.type === "message_end" && seen.push("second")));
  await agent.prompt("go");
  expect(seen).toEqual([true, "second", true, true, "second"]);
  expect(agent.state.isStreaming).toBe(false);
});

test("steering enters after the tools, a follow-up after the answer", async () => {
  const queue = tool("t", async () => {
    agent.followUp("later");
    agent.steer("now");
    return text("ok");
  });
  const { agent, requests } = setUp([use(call("t"))], [queue]);
  await agent.prompt("go");
  expect(requests.map(lastText)).toEqual(["go", "now", "later"]);
});

test.each([
  ["one-at-a-time", 3],
  ["all", 2],
])("two follow-ups in %s mode make %i turns", async (mode, turns) => {
  const { agent, requests } = setUp([]);
  agent.followUpQueue.mode = mode;
  agent.followUp("a");
  agent.followUp("b");
  await agent.prompt("go");
  expect(requests.length).toBe(turns);
});

test("shouldStop ends the run before a queue is drained, and continue() takes it up", async () => {
  const { agent, requests } = setUp([], [], { shouldStop: () => true });
  agent.followUp("later");
  await agent.prompt("go");
  expect([requests.length, agent.hasQueuedMessages()]).toEqual([1, true]);
  await agent.continue();
  expect(lastText(requests[1])).toBe("later");
  await expect(agent.continue()).rejects.toThrow("nothing to continue");
});

test("a second prompt during a run is refused", async () => {
  const { agent } = setUp([]);
  const first = agent.prompt("one");
  await expect(agent.prompt("two")).rejects.toThrow("steer()");
  await first;
});

test("the context hooks shape one request and leave the history alone", async () => {
  const { agent, requests } = setUp([], [], {
    transformContext: (messages) => [...messages, { role: "note", note: "extra" }],
    convertToLlm: (messages) => messages.map((m) => (m.role === "note" ? { role: "user", ...text(m.note) } : m)),
    getApiKey: (provider) => `key-for-${provider}`,
  });
  await agent.prompt("go");
  expect([lastText(requests[0]), requests[0].options.apiKey]).toEqual(["extra", "key-for-test"]);
  expect(agent.state.messages.map((message) => message.role)).toEqual(["user", "assistant"]);
});

test("a hook that throws becomes a failed reply", async () => {
  const { agent, events } = setUp([], [], { getApiKey: () => Promise.reject(new Error("no key")) });
  await agent.prompt("go");
  expect(agent.state.messages[1]).toMatchObject({ stopReason: "error", errorMessage: "no key" });
  expect(events.at(-1).type).toBe("agent_end");
});

test("a subscriber's throw rejects the prompt and aborts the request", async () => {
  const { agent, requests } = setUp([]);
  agent.subscribe((event) => {
    if (event.type === "message_update") throw new Error("bug");
  });
  await expect(agent.prompt("go")).rejects.toThrow("bug");
  expect(requests[0].options.signal.aborted).toBe(true);
});

test("the default stream function serves an agent without one", async () => {
  const { streamFn, requests } = scripted([]);
  setDefaultStreamFn(streamFn);
  await new Agent({ initialState: { model } }).prompt("go");
  setDefaultStreamFn(undefined);
  expect(requests.length).toBe(1);
});

test("the state keeps its own copy of an array", () => {
  const tools = [];
  const agent = new Agent({ initialState: { tools } });
  tools.push(tool("late", () => {}));
  expect(agent.state.tools).toEqual([]);
});

test("every call gets exactly one result under any mix of abort, steering, errors and truncation", async () => {
  const names = fc.constantFrom("read", "change", "throws", "blocked", "unknown", "badAfter");
  const reply = fc.record({
    calls: fc.array(fc.tuple(names, fc.boolean()), { maxLength: 4 }),
    stopReason: fc.constantFrom("toolUse", "toolUse", "toolUse", "stop", "length", "error"),
  });
  const act = fc.tuple(fc.nat(60), fc.constantFrom("abort", "steer", "followUp"));
  const property = fc.asyncProperty(
    fc.array(reply, { maxLength: 5 }),
    fc.array(act, { maxLength: 4 }),
    async (replies, acts) => {
      const ran = [];
      const work = async (id) => {
        ran.push(id);
        await tick();
        return text("ok");
      };
      const tools = [
        tool("read", work, { readOnly: true }),
        ...["change", "blocked", "badAfter"].map((name) => tool(name, work)),
        tool("throws", () => Promise.reject(new Error("no")), { readOnly: true }),
      ];
      const script = replies.map(({ calls, stopReason }) => ({
        stopReason,
        content: calls.map(([name, broken]) => call(name, {}, broken ? { argumentsError: "cut" } : {})),
      }));
      const { agent, events } = setUp(script, tools, {
        beforeToolCall: ({ toolCall }) => ({ block: toolCall.name === "blocked" }),
        afterToolCall: ({ toolCall }) => (toolCall.name === "badAfter" ? Promise.reject(new Error("no")) : undefined),
      });
      agent.subscribe(() => {
        for (const [at, action] of acts) if (at === events.length) agent[action]("more");
      });
      await agent.prompt("go");

      const open = [];
      for (const message of agent.state.messages) {
        if (message.role === "toolResult") expect(message.toolCallId).toBe(open.shift());
        else expect(open).toEqual([]);
        if (message.role === "assistant") open.push(...message.content.flatMap((block) => block.id ?? []));
      }
      expect(open).toEqual([]);
      const ids = (type) => events.filter((event) => event.type === type).map((event) => event.toolCallId);
      expect(ids("tool_execution_end")).toEqual(ids("tool_execution_start"));
      const mayRun = script
        .filter(({ stopReason }) => stopReason !== "length" && stopReason !== "error")
        .flatMap(({ content }) => content.filter((each) => !each.argumentsError && each.name !== "blocked"))
        .map((each) => each.id);
      expect(ran).toEqual(mayRun.filter((id) => ran.includes(id)));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400 });
});
