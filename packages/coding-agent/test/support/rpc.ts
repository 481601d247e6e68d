import { eventually } from "./project.ts";

/** Starts the project's pi in RPC mode, with a small client. */
export function startRpc(project, args = [], options = {}) {
  const run = project.start(["--mode", "rpc", ...args], { ...options, input: true });
  const send = (record) => run.child.stdin.write(`${JSON.stringify(record)}\n`);
  const answered = new Set();
  let count = 0;

  function ask(type, fields = {}) {
    const id = `q${count++}`;
    send({ id, type, ...fields });
    return eventually(() => run.events("response").find((response) => response.id === id));
  }
  const settled = (times = 1) => eventually(() => run.events("agent_settled")[times - 1]);
  const requests = (method) => run.events("extension_ui_request").filter((request) => request.method === method);

  return Object.assign(run, {
    send,
    ask,
    settled,
    requests,
    data: async (type, fields) => (await ask(type, fields)).data,
    notices: () => requests("notify").map(({ message }) => message),
    /** Sends a prompt and waits until it has settled. */
    async say(message) {
      const times = run.events("agent_settled").length + 1;
      await ask("prompt", { message });
      return settled(times);
    },
    /** Answers the next dialog of this kind with `reply`, or with what `reply` makes of the request. */
    async answer(method, reply) {
      const request = await eventually(() => requests(method).find(({ id }) => !answered.has(id)));
      answered.add(request.id);
      send({
        type: "extension_ui_response",
        id: request.id,
        ...(typeof reply === "function" ? reply(request) : reply),
      });
      return request;
    },
  });
}
