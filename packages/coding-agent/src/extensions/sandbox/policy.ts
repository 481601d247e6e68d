import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { codeCacheFolder } from "../../code-cache.ts";
import { exec } from "../../host/exec.ts";
import type { Host } from "../../host/host.ts";
import { realPath } from "../../host/real-path.ts";
import { isInside } from "../../tools/paths.ts";

export type SandboxMode = "read-only" | "workspace";

const REPOSITORY_DEPTH = 4;
/** They can hold keys, written out or in headers. */
const SECRET_FILES = ["auth.json", "models.json", "mcp.json"];
const CLOUD_CREDENTIALS = [".aws/credentials", ".aws/sso", ".aws/cli", ".config/gcloud", ".azure"];
const CREDENTIAL_FILE_VARIABLES = [
  "GOOGLE_APPLICATION_CREDENTIALS",
  "AWS_SHARED_CREDENTIALS_FILE",
  "AWS_WEB_IDENTITY_TOKEN_FILE",
];
/** What git runs, or what tells it where to look for that. */
const GIT_CONTROLS = ["hooks", "config", "config.worktree", "commondir"];

/** What may be read and written. Every path is absolute, with its links followed. */
export interface Policy {
  mode: SandboxMode;
  project: string;
  temp: string;
  writable: string[];
  /** Read-only although inside a writable folder. */
  locked: string[];
  /** Locked folders that may be missing. Only what exists can be locked, so an empty one stands in. */
  reserved: string[];
  /** Files that would send git to other hooks and settings. No stand-in is harmless, so they are removed on sight. */
  banned: string[];
  hidden: string[];
  /** Readable although inside a hidden folder. */
  shown: string[];
}

// A folder that cannot be listed holds nothing that a command could reach.
function foldersIn(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.filter((entry) => entry.isDirectory()).map((entry) => join(folder, entry.name));
  } catch {
    return [];
  }
}

/** The `.git` folders and files of the project and of the repositories inside it. */
function findGit(folder: string, depth: number): string[] {
  const below = depth === 0 ? [] : foldersIn(folder).filter((path) => !/^(\.git|node_modules)$/.test(basename(path)));
  return [join(folder, ".git")].filter(existsSync).concat(below.flatMap((path) => findGit(path, depth - 1)));
}

/** A git folder, with those that it keeps for submodules and work trees. */
function gitFolders(folder: string): string[] {
  if (!existsSync(join(folder, "HEAD"))) return foldersIn(folder).flatMap(gitFolders);
  return [folder, ...["modules", "worktrees"].flatMap((name) => gitFolders(join(folder, name)))];
}

async function lockedIn(project: string, host: Host): Promise<Pick<Policy, "locked" | "reserved" | "banned">> {
  const gits = findGit(project, REPOSITORY_DEPTH);
  const folders = gits.flatMap(gitFolders);
  // core.hooksPath can put the hooks anywhere.
  const hooks = await exec(host, "git", ["rev-parse", "--git-path", "hooks"], { cwd: project, timeout: 10_000 });
  const reserved = [
    join(project, ".pi"),
    ...folders.filter((folder) => existsSync(join(folder, "config"))).map((folder) => join(folder, "hooks")),
    ...(hooks.code === 0 ? [resolve(project, hooks.stdout.trim())] : []),
  ].filter((path) => existsSync(dirname(path)));
  const controls = folders.flatMap((folder) => GIT_CONTROLS.map((name) => join(folder, name))).filter(existsSync);
  const locked = [...reserved, ...controls, ...gits.filter((git) => statSync(git).isFile())];
  const inProject = async (paths: string[]) =>
    (await realPaths(paths)).filter((path) => path !== project && isInside(project, path));
  const banned = folders.map((folder) => join(folder, "commondir")).filter((path) => !existsSync(path));
  return { locked: await inProject(locked), reserved: await inProject(reserved), banned: await inProject(banned) };
}

async function realPaths(paths: string[]): Promise<string[]> {
  // What cannot be resolved here cannot be reached by a command either.
  return [...new Set(await Promise.all(paths.map((path) => realPath(path).catch(() => path))))];
}

export async function createPolicy(
  { mode, cwd, agentDir }: { mode: SandboxMode; cwd: string; agentDir: string },
  temp: string,
  host: Host,
): Promise<Policy> {
  const [project, agent] = [await realPath(cwd), await realPath(agentDir)];
  const { locked, reserved, banned } =
    mode === "workspace" ? await lockedIn(project, host) : { locked: [], reserved: [], banned: [] };
  if (mode === "workspace") {
    const own = await realPaths([agent, codeCacheFolder()].filter(existsSync));
    locked.push(...own.filter((folder) => isInside(project, folder)));
  }

  // The whole agent folder is covered, so that a file which appears or is replaced later stays hidden too.
  const secrets = [
    agent,
    ...SECRET_FILES.map((name) => join(agent, name)),
    ...CLOUD_CREDENTIALS.map((name) => join(homedir(), name)),
    ...CREDENTIAL_FILE_VARIABLES.flatMap((name) => process.env[name] || []).map((path) => resolve(path)),
  ];
  const hidden = await realPaths(secrets.filter(existsSync));
  const writable = mode === "workspace" ? [temp, project] : [temp];
  // A checkpoint may hold a copy of a hidden file.
  const harmless = foldersIn(agent).filter((folder) => basename(folder) !== "checkpoints");
  const shown = [...harmless, ...(isInside(agent, project) ? [project] : [])];
  return { mode, project, temp, writable, locked, reserved, banned, hidden, shown };
}

const within = (folders: string[], path: string) => folders.some((folder) => isInside(folder, path));

/** Why a file tool may not read this real path, if it may not. */
export function readRefusal({ hidden, shown }: Policy, path: string): string | undefined {
  if (/^\/proc\/\d/.test(path)) return "the sandbox hides other processes";
  const isHidden = hidden.includes(path) || (within(hidden, path) && !within(shown, path));
  return isHidden ? "the sandbox hides it, since it may hold credentials" : undefined;
}

/** Why a file tool may not write this real path, if it may not. */
export function writeRefusal({ mode, project, temp, writable, locked }: Policy, path: string): string | undefined {
  if (!within(writable, path)) {
    return `the sandbox allows writing only in ${mode === "workspace" ? `${project} and ` : ""}${temp}`;
  }
  if (isInside(temp, path)) return undefined;
  // By name too, which covers repositories made since the start.
  const parts = relative(project, path).toLowerCase().split(sep);
  const git = parts.indexOf(".git");
  const controlsGit =
    git !== -1 && (git === parts.length - 1 || parts.slice(git).some((part) => GIT_CONTROLS.includes(part)));
  const isLocked = controlsGit || parts[0] === ".pi" || within(locked, path);
  return isLocked ? "the sandbox keeps git's hooks and settings and pi's own folders read-only" : undefined;
}
