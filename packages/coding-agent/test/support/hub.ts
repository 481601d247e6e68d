// A model hub on loopback. Like the real one, it redirects downloads to another origin.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

async function serve(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * `files` are those of the repository `maker/tiny-GGUF`. Each entry of `faults` spoils one download: "hang" and "drop"
 * stop half way, "damage" changes the bytes, and "whole" ignores the range.
 */
export async function startHub(files, faults = []) {
  const requests = [];
  const downloads = [];
  const storage = await serve(({ url, headers }, response) => {
    const fault = faults[downloads.length];
    const path = decodeURIComponent(url.slice(1));
    const from = fault === "whole" ? 0 : Number(/\d+/.exec(headers.range ?? "0")[0]);
    downloads.push({ path, from, authorization: headers.authorization });
    const body = files[path].subarray(from);
    response.writeHead(headers.range && fault !== "whole" ? 206 : 200, { "content-length": body.length });
    const drop = () => fault === "drop" && response.socket.end();
    if (fault === "hang" || fault === "drop") response.write(body.subarray(0, body.length / 2), drop);
    else response.end(fault === "damage" ? Buffer.alloc(body.length) : body);
  });
  const url = await serve(({ url, headers }, response) => {
    requests.push({ url, authorization: headers.authorization });
    const path = /^\/maker\/tiny-GGUF\/resolve\/main\/(.+)/.exec(url)?.[1];
    if (path) return response.writeHead(302, { location: `${storage}/${path}` }).end();
    if (!url.startsWith("/api/models/maker/tiny-GGUF/tree/main")) return response.writeHead(401).end();
    const entries = Object.entries(files).map(([path, bytes]) => {
      const lfs = { oid: createHash("sha256").update(bytes).digest("hex") };
      return { type: "file", path, size: bytes.length, lfs };
    });
    response.end(JSON.stringify(entries));
  });
  return { url, requests, downloads };
}
