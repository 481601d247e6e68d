// npm runs this when it packs the project, and twice when it installs it from a git URL.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import manifest from "../package.json" with { type: "json" };

const { env } = process;
const root = join(import.meta.dirname, "..");
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, stdio: ["ignore", 2, 2] });

/**
 * To prepare a git URL, npm runs `npm install` in a temporary clone. That inherits --global, and so replaces the
 * package's new folder, dependencies and all, by a link to the clone, which is about to be deleted. Left alone, npm
 * would report success for a broken install. This puts the folder back.
 */
function undoGlobalLink() {
  const target = join(
    env.npm_config_global_prefix,
    process.platform === "win32" ? "" : "lib",
    "node_modules",
    manifest.name,
  );
  if (!existsSync(target) || realpathSync(target) !== realpathSync(root)) return;
  rmSync(target);
  mkdirSync(target);
  copyFileSync(join(root, "package.json"), join(target, "package.json"));
  run(target, "npm", "install", "--global=false", "--prefix=.", "--omit=dev", "--ignore-scripts", "--no-package-lock");
}

const insidePnpm = env.npm_config_user_agent?.startsWith("pnpm/");
const firstOfTwoCalls = env._PACOTE_NO_PREPARE_ !== undefined;
if (!insidePnpm && !firstOfTwoCalls) {
  run(root, process.execPath, "scripts/setup.mjs", "--types");
  const isTemporaryClone = /[/\\]_cacache[/\\]tmp[/\\]git-clone/.test(root);
  if (env.npm_config_global === "true" && isTemporaryClone) undoGlobalLink();
}
