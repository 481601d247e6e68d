import { execFileSync } from "node:child_process";
import { createProject } from "./project.ts";

/** A project that is a git repository with `files` committed, and `git(...)` to run in it. */
export async function createRepository(script, options) {
  const project = await createProject(script, options);
  project.write(`${project.home}/.gitconfig`, "[user]\nname = Test\nemail = test@example.com\n");
  const git = (...args) => execFileSync("git", args, { cwd: project.cwd, env: project.env, encoding: "utf8" });
  git("init", "--quiet", "--initial-branch=main");
  git("add", "--all");
  git("commit", "--quiet", "--allow-empty", "--message=Start");
  return { ...project, git };
}
