import { statSync } from "node:fs";
import { dirname } from "node:path";
import type { ExtensionFactory } from "../../core/extension/api.ts";
import { messageOf, UserError } from "../../errors.ts";
import { exec } from "../../host/exec.ts";
import type { Host } from "../../host/host.ts";
import { createLocalHost } from "../../host/local-host.ts";
import { oneLine } from "../../text/controls.ts";
import { isInside } from "../../tools/paths.ts";
import { confine } from "./confined-host.ts";
import type { Policy } from "./policy.ts";
import { checkHosts } from "./runtime.ts";
import { Sandbox, type SandboxOptions } from "./sandbox.ts";

const PROBE_TIMEOUT_MS = 30_000;
const FIX =
  process.platform === "linux"
    ? "It needs bash, which, bubblewrap and socat (apt install bubblewrap socat), and the right to make user namespaces: see docs/sandbox.md"
    : "It needs Linux or macOS: see docs/sandbox.md";

/** Takes pairs of a rule and a path, and names the first rule that does not hold. */
const PROBE = `
while [ $# -gt 0 ]; do
  case $1 in
    writable) [ -w "$2" ] ;;
    read-only) [ ! -w "$2" ] ;;
    hidden) [ -z "$(head -c 1 "$2" 2>/dev/null)" ] ;;
  esac || { echo "$2 is not $1 inside it" >&2; exit 1; }
  shift 2
done`;

/** Confines the session's tools. Rejects with a UserError unless a trial shows that the confinement holds. */
export async function sandboxExtension(options: SandboxOptions): Promise<ExtensionFactory> {
  await checkHosts(options.allowHosts);
  // The library would take the path for a pattern.
  if (options.mode === "workspace" && /[*?[\]]/.test(options.cwd)) {
    throw new UserError(`--sandbox workspace cannot be used in ${options.cwd}: its path has one of * ? [ ]. Rename it`);
  }
  const sandbox = await startProven(options).catch((cause) => {
    throw new UserError(`--sandbox cannot be enforced: ${oneLine(messageOf(cause), 300)}. ${FIX}`, { cause });
  });
  return (pi) => {
    pi.wrapHost((host) => confine(host, sandbox));
    pi.on("before_agent_start", ({ systemPrompt }) => ({ systemPrompt: `${systemPrompt}\n\n${describe(options)}` }));
    pi.on("session_shutdown", async ({ reason }) => {
      if (reason === "quit") await sandbox.stop();
    });
  };
}

async function startProven(options: SandboxOptions): Promise<Sandbox> {
  if (process.platform !== "linux" && process.platform !== "darwin") throw new Error(`this is ${process.platform}`);
  const host = createLocalHost();
  const sandbox = await Sandbox.start(options, host);
  try {
    await probe(confine(host, sandbox), sandbox.policy);
    return sandbox;
  } catch (error) {
    await sandbox.stop();
    throw error;
  }
}

async function probe(host: Host, { project, temp, writable, locked, hidden }: Policy): Promise<void> {
  // pi has just written in the folder above `temp`, so only the sandbox can close it.
  const closed = [dirname(temp), project].filter((path) => !writable.some((folder) => isInside(folder, path)));
  // A hidden folder is an empty scratch folder inside, which may be written to no effect.
  const readOnly = [...closed, ...locked.filter((path) => !hidden.includes(path))];
  const rules = [
    ...writable.flatMap((path) => ["writable", path]),
    ...readOnly.flatMap((path) => ["read-only", path]),
    ...hidden.filter((path) => statSync(path).isFile()).flatMap((path) => ["hidden", path]),
  ];
  const trial = await exec(host, "/bin/sh", ["-c", PROBE, "sh", ...rules], { cwd: project, timeout: PROBE_TIMEOUT_MS });
  if (trial.code !== 0) throw new Error(trial.stderr.trim() || `a trial command ended with ${trial.code}`);
}

/** It names no path that changes from run to run, so the prompt cache holds when a session is continued. */
function describe({ mode, allowHosts }: SandboxOptions): string {
  const places =
    mode === "workspace" ? "$TMPDIR and the working folder (not git's hooks and config, nor .pi/)" : "$TMPDIR";
  const network = allowHosts.length > 0 ? `The network reaches only ${allowHosts.join(", ")}.` : "There is no network.";
  return [
    `Your tools run in a sandbox. They can write only in ${places}; use $TMPDIR, not /tmp. ${network}`,
    "Commands cannot see each other's processes or ports, so start a server and its client in one command.",
    "If the task needs more than this, say so instead of trying to get around it.",
  ].join(" ");
}
