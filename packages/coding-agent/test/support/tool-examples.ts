import { Type } from "@pi/ai";

const read = {
  name: "read",
  description: "Reads a file",
  parameters: Type.Object({ path: Type.String(), limit: Type.Optional(Type.Integer()) }),
};

/** A conversation that ends by asking for `wanted`. A model too small to call a tool unaided copies the earlier calls. */
export function afterExamples(wanted) {
  const ask = (path) => ({ role: "user", content: `Read ${path}` });
  const example = (path, index) => [
    ask(path),
    {
      role: "assistant",
      content: [{ type: "toolCall", id: `call_${index}`, name: "read", arguments: { path } }],
      stopReason: "toolUse",
    },
    { role: "toolResult", toolCallId: `call_${index}`, toolName: "read", content: [{ type: "text", text: "empty" }] },
    { role: "assistant", content: [{ type: "text", text: "It is empty." }], stopReason: "stop" },
  ];
  return { tools: [read], messages: [...["a.txt", "main.c", "notes.md", "LICENSE"].flatMap(example), ask(wanted)] };
}
