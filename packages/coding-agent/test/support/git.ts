import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createProject } from "./project.ts";

/** A project that is a git repository with `files` committed, and `git(...)` to run in it. */
export async function createRepository(script, options) {
  const project = await createProject(script, options);
  project.write(`${project.home}/.gitconfig`, "[user]\nname = Test\nemail = test@example.com\n");
  const git = (...args) =>
    execFileSync("git", args, { cwd: project.cwd, env: project.env, encoding: "utf8", stdio: "pipe" });
  git("init", "--quiet", "--initial-branch=main");
  git("add", "--all");
  git("commit", "--quiet", "--allow-empty", "--message=Start");
  return { ...project, git };
}

/** Every name, mode and byte under a folder. */
export function contents(folder, withGit = false) {
  const all = {};
  const visit = (path) => {
    const bytes = Buffer.from(path, "latin1");
    const stats = fs.lstatSync(bytes);
    const read = stats.isFile() ? fs.readFileSync : stats.isSymbolicLink() ? fs.readlinkSync : () => "";
    all[path] = `${stats.mode.toString(8)} ${read(bytes, "latin1")}`;
    if (!stats.isDirectory()) return;
    for (const name of fs.readdirSync(bytes, "latin1")) if (withGit || name !== ".git") visit(`${path}/${name}`);
  };
  visit(folder);
  return all;
}
