// The least that a Node program must do for a Chat Completions workload. It is the benchmark's floor, and no agent: it
// has no SDK, settings, prompt, events or session file, checks nothing, and keeps no copy of a file.
const fs = require("node:fs");
const http = require("node:http");

const args = process.argv.slice(2);
const { providers } = JSON.parse(fs.readFileSync(`${process.env.HOME}/.pi/agent/models.json`, "utf8"));
const url = `${Object.values(providers)[0].baseUrl}/chat/completions`;

/** Damage or a change of model may be on any line, so each line is at least found. */
function findLines(path) {
  const fd = fs.openSync(path, "r");
  const buffer = Buffer.alloc(64 * 1024);
  for (let size = fs.readSync(fd, buffer); size > 0; size = fs.readSync(fd, buffer)) {
    const piece = buffer.subarray(0, size);
    for (let end = piece.indexOf(0x0a); end !== -1; ) end = piece.indexOf(0x0a, end + 1);
  }
}

/** To know what a command has changed, each file is looked at before it and after it. */
function lookAtTree() {
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const names = require("node:child_process").execFileSync("git", list, { encoding: "utf8", maxBuffer: Infinity });
  for (const name of names.split("\0").slice(0, -1)) fs.lstatSync(name);
}

async function ask(messages) {
  const body = JSON.stringify({ model: "floor", stream: true, messages });
  const response = await new Promise((resolve) => http.request(url, { method: "POST" }, resolve).end(body));
  let content = "";
  let call;
  let rest = "";
  for await (const text of response.setEncoding("utf8")) {
    const events = (rest + text).split("\n\n");
    rest = events.pop();
    let printed = "";
    for (const event of events.filter((each) => each.startsWith("data: {"))) {
      const delta = JSON.parse(event.slice(6)).choices[0]?.delta ?? {};
      const piece = delta.tool_calls?.[0];
      content += delta.content ?? "";
      if (piece && call) call.function.arguments += piece.function.arguments;
      call ??= piece;
      if (args.includes("json")) printed += `${JSON.stringify(delta)}\n`;
    }
    if (printed) process.stdout.write(printed);
  }
  return { role: "assistant", content, tool_calls: call && [call] };
}

function runTool({ name, arguments: text }) {
  const { path, content, command } = JSON.parse(text);
  if (name === "read") return fs.readFileSync(path, "utf8");
  if (name === "write") {
    fs.writeFileSync(path, content);
    return "written";
  }
  lookAtTree();
  require("node:child_process").execFileSync("bash", ["-c", command]);
  lookAtTree();
  return "ran";
}

async function main() {
  if (args.includes("--session")) findLines(args[args.indexOf("--session") + 1]);
  const messages = [{ role: "user", content: args.at(-1) }];
  for (;;) {
    const reply = await ask(messages);
    const call = reply.tool_calls?.[0];
    if (!call) return console.log(reply.content);
    messages.push(reply, { role: "tool", tool_call_id: call.id, content: runTool(call.function) });
  }
}

void main();
