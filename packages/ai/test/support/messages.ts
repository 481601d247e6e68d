import { emptyUsage, Type } from "@pi/ai";

export const modelOf = (api, baseUrl = "", overrides = {}) => ({
  id: "m",
  name: "m",
  api,
  provider: "test",
  baseUrl,
  reasoning: true,
  input: ["text", "image"],
  cost: { input: 1e6, output: 2e6, cacheRead: 1e5, cacheWrite: 1.25e6 },
  contextWindow: 200_000,
  maxTokens: 32_000,
  ...overrides,
});

const readTool = { name: "read", description: "Reads a file", parameters: Type.Object({ path: Type.String() }) };

export const user = (content) => ({ role: "user", content, timestamp: 1 });
export const hello = { systemPrompt: "Be brief.", messages: [user("hello")], tools: [readTool] };

export const reply = ({ api, provider, id }, content, overrides = {}) => ({
  role: "assistant",
  content,
  api,
  provider,
  model: id,
  usage: emptyUsage(),
  stopReason: "stop",
  timestamp: 1,
  ...overrides,
});

export const text = (words) => ({ type: "text", text: words });
export const call = (id, args = { path: "a" }) => ({ type: "toolCall", id, name: "read", arguments: args });

export const result = (toolCallId, content = [text("alpha")], isError = false) => ({
  role: "toolResult",
  toolCallId,
  toolName: "read",
  content,
  isError,
  timestamp: 1,
});

/** The header of a PNG, which is all that is read of it, padded to a size. */
export function png(side = 1, bytes = 33) {
  const data = Buffer.alloc(bytes);
  data.write("89504e470d0a1a0a0000000d49484452", "hex");
  data.writeUInt32BE(side, 16);
  data.writeUInt32BE(side, 20);
  return { type: "image", mimeType: "image/png", data: data.toString("base64") };
}

export async function collect(stream) {
  const events = [];
  for await (const event of stream) events.push(event);
  return events;
}
