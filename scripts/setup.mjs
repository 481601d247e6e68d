// Installs and builds whatever is out of date. It writes to stderr only, so that `pi-test.sh` keeps stdout for pi.
// With --types it also builds the type declarations and the stand-alone `ai` and `agent` packages.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PNPM = "pnpm@10.34.10";
const root = fileURLToPath(new URL("..", import.meta.url));
const packages = ["ai", "agent", "coding-agent"].map((name) => join(root, "packages", name));

// An install of this package must not pass its --global or --omit on to the install of the build tools.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_config_(global|location|omit|dry_run)$/.test(name),
);
const env = { ...Object.fromEntries(inherited), CI: "true", NODE_ENV: "development" };

function run(cwd, command, ...args) {
  const { status } = spawnSync(command, args, { cwd, stdio: ["ignore", 2, 2], env });
  if (status === 0) return;
  console.error(`pi: set-up failed: \`${[command, ...args].join(" ")}\` in ${cwd}`);
  process.exit(2);
}

/** Runs `work` unless `stamp` says that it last ran on these same files. */
function step(label, stamp, files, work) {
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(readFileSync(file));
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  console.error(`pi: ${label}…`);
  work();
  writeFileSync(stamp, digest);
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((file) => statSync(file).isFile())
    .sort();
const tsup = (cwd) => run(cwd, process.execPath, join(root, "node_modules/tsup/dist/cli-default.js"), "--silent");

const manifests = [join(root, "pnpm-lock.yaml"), ...[root, ...packages].map((folder) => join(folder, "package.json"))];
const sources = [...manifests, ...packages.flatMap((p) => [join(p, "tsup.config.ts"), ...filesIn(join(p, "src"))])];
const [ai, agent, codingAgent] = packages;
sources.push(...filesIn(join(codingAgent, "build")));

step("installing dependencies", join(root, "node_modules/.pi-stamp"), manifests, () =>
  run(root, "npx", "-y", PNPM, "install", "--frozen-lockfile", "--reporter=append-only", "--loglevel=warn"),
);
step("building", join(codingAgent, "dist/.stamp"), sources, () => tsup(codingAgent));
if (process.argv.includes("--types")) {
  step("building types", join(codingAgent, "dist/.types-stamp"), sources, () => {
    for (const library of [ai, agent]) tsup(library);
    run(root, process.execPath, "scripts/build-types.mjs");
  });
}
