// All contact with @anthropic-ai/sandbox-runtime, which drives bubblewrap on Linux and Seatbelt on macOS.
import { existsSync, mkdtempSync, rmdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../../errors.ts";
import { isInside } from "../../tools/paths.ts";
import type { Policy } from "./policy.ts";

/** Holds the shell script to run inside. One wrapper then serves every command. */
export const SCRIPT_VARIABLE = "PI_SANDBOX_SCRIPT";

// It is ESM, which the bundle cannot require() on every Node.
const library = () => import("@anthropic-ai/sandbox-runtime");

export async function checkHosts(hosts: string[]): Promise<void> {
  const { NetworkConfigSchema } = await library();
  const isValid = (host: string) =>
    NetworkConfigSchema.safeParse({ allowedDomains: [host], deniedDomains: [] }).success;
  const wrong = hosts.find((host) => !isValid(host));
  if (wrong === undefined) return;
  throw new UserError(`--allow-host ${wrong}: expected a host such as example.com, *.example.com or example.com:443`);
}

/** Starts the network filter, and returns a shell command that runs the script of SCRIPT_VARIABLE confined. */
export async function startRuntime(policy: Policy, allowHosts: string[]): Promise<string> {
  const { SandboxManager } = await library();
  const { TMPDIR } = process.env;
  const [here, parent] = [process.cwd(), dirname(policy.temp)];
  // The library has no option for either place. It keeps its sockets in TMPDIR. It guards a dozen dot files in the
  // current folder by putting devices in their place, which litters the project and breaks `git add`; the policy has
  // its own list, so the library is shown an empty folder.
  const empty = mkdtempSync(join(parent, "pi-empty-"));
  const tidy = () => rmdirSync(empty);
  process.once("exit", tidy);
  process.env.TMPDIR = parent;
  process.chdir(empty);
  try {
    await initialize(policy, allowHosts);
    return await SandboxManager.wrapWithSandbox(`eval "$${SCRIPT_VARIABLE}"`);
  } finally {
    process.chdir(here);
    if (TMPDIR === undefined) delete process.env.TMPDIR;
    else process.env.TMPDIR = TMPDIR;
    process.off("exit", tidy);
    tidy();
  }
}

async function initialize(policy: Policy, allowHosts: string[]): Promise<void> {
  const { getDefaultWritePaths, SandboxManager } = await library();
  const { rgPath } = await import("@vscode/ripgrep");
  const { project, writable, locked, hidden, shown } = policy;
  // The library opens a few folders of other programs for writing.
  const extras = getDefaultWritePaths().filter(
    (path) => !path.startsWith("/dev/") && !writable.some((own) => isInside(path, own) || isInside(own, path)),
  );
  // A mount point cannot be renamed, so nobody can move `.git` aside and put another in its place.
  const pinned = [...new Set(locked.flatMap((path) => foldersBetween(project, path)))];
  await SandboxManager.initialize({
    network: { allowedDomains: allowHosts, deniedDomains: [], allowLocalBinding: false },
    filesystem: {
      allowWrite: [...writable, ...pinned],
      denyWrite: [...locked, ...extras.filter((path) => process.platform !== "linux" || existsSync(path))],
      denyRead: hidden,
      allowRead: shown,
    },
    ripgrep: { command: rgPath },
  });
}

function foldersBetween(top: string, path: string): string[] {
  const parent = dirname(path);
  return parent !== top && isInside(top, parent) ? [...foldersBetween(top, parent), parent] : [];
}

export const stopRuntime = async () => (await library()).SandboxManager.reset();
