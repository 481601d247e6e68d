import { Type } from "@sinclair/typebox";
import { Agent } from "../src/index.ts";

export const model = {
  id: "m",
  name: "m",
  api: "test",
  provider: "test",
  baseUrl: "",
  reasoning: false,
  input: ["text"],
};

let nextId = 0;
export const call = (name, args = {}, extra = {}) => ({
  type: "toolCall",
  id: `c${nextId++}`,
  name,
  arguments: args,
  ...extra,
});
export const say = (text) => ({ content: [{ type: "text", text }], stopReason: "stop" });
export const use = (...calls) => ({ content: calls, stopReason: "toolUse" });
export const text = (value) => ({ content: [{ type: "text", text: value }] });
export const tool = (name, execute, extra = {}) => ({
  name,
  description: name,
  parameters: Type.Object({}),
  execute,
  ...extra,
});

/** A stream function that gives `replies` in order, then "done", and records what it was asked. */
export function scripted(replies) {
  const requests = [];
  function streamFn(_model, context, options) {
    const reply = replies[requests.length] ?? say("done");
    requests.push({ ...context, options });
    const message = { role: "assistant", timestamp: 0, ...reply };
    const final = () => (options.signal.aborted ? { ...message, stopReason: "aborted" } : message);
    return {
      async *[Symbol.asyncIterator]() {
        yield { type: "start", partial: { ...message, content: [], stopReason: "pending" } };
        yield { type: "text_delta", contentIndex: 0, delta: "", partial: { ...message, stopReason: "pending" } };
        yield { type: "done", message: final(), partial: final() };
      },
      result: async () => final(),
    };
  }
  return { streamFn, requests };
}

export function setUp(replies, tools = [], hooks = {}) {
  const { streamFn, requests } = scripted(replies);
  const agent = new Agent({ initialState: { model, tools }, streamFn, ...hooks });
  const events = [];
  agent.subscribe((event) => void events.push(event));
  const results = () => agent.state.messages.filter((message) => message.role === "toolResult");
  return { agent, requests, events, results };
}
