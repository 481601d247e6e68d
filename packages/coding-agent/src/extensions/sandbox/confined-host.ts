import { dirname, join } from "node:path";
import { codeOf } from "../../errors.ts";
import { exec } from "../../host/exec.ts";
import { requireFile } from "../../host/file-kind.ts";
import type { Host } from "../../host/host.ts";
import { realPath } from "../../host/real-path.ts";
import { readRefusal, writeRefusal } from "./policy.ts";
import type { Sandbox } from "./sandbox.ts";

/** An atomic write by a confined process. The size tells a whole input from one cut short by pi's death. */
const WRITE = `
folder=$1 target=$2 copy=$3 size=$4
trap 'rm -f "$copy"' EXIT
mkdir -p "$folder" || exit
if [ -e "$target" ]; then
  [ -w "$target" ] || { echo "permission denied" >&2; exit 1; }
  cp -p "$target" "$copy" || exit
fi
cat > "$copy" && [ $(wc -c < "$copy") -eq "$size" ] && mv -f "$copy" "$target"`;

/**
 * A host whose processes run in the sandbox. File contents pass through confined processes too, because a job could
 * swap a link between a check here and the access. The checks here only give the model a clear reason.
 */
export function confine(inner: Host, sandbox: Sandbox): Host {
  const { policy } = sandbox;

  async function allowed(verb: string, path: string, refusal: typeof readRefusal): Promise<string> {
    const real = await realPath(path);
    const reason = refusal(policy, real);
    if (reason) throw new Error(`Cannot ${verb} ${path}${real === path ? "" : ` (a link to ${real})`}: ${reason}.`);
    return real;
  }

  const host: Host = {
    stat: (path) => inner.stat(path),
    readDir: (path) => inner.readDir(path),
    spawn: (program, args, options) => sandbox.spawn(inner, program, args, options),
    dispose: () => inner.dispose(),

    async *read(path) {
      const real = await allowed("read", path, readRefusal);
      requireFile(path, await inner.stat(real));
      const cat = await host.spawn("cat", [real], { cwd: "/", env: process.env });
      let errors = "";
      cat.stderr.on("data", (text) => {
        errors += text;
      });
      try {
        yield* cat.stdout;
        if ((await cat.exited).code !== 0) throw new Error(`Cannot read ${path}: ${errors.trim()}`);
      } finally {
        await cat.stop();
      }
    },

    // The file is always replaced, never rewritten in place: its other hard links may lie outside.
    async write(path, data) {
      const real = await allowed("write", path, writeRefusal);
      const old = await inner
        .stat(real)
        .catch((error) => (codeOf(error) === "ENOENT" ? undefined : Promise.reject(error)));
      if (old) requireFile(path, old);
      const copy = join(dirname(real), `.pi-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
      const args = ["-c", WRITE, "sh", dirname(real), real, copy, String(data.length)];
      const { code, stderr } = await exec(host, "/bin/sh", args, { cwd: "/", input: data });
      if (code !== 0) throw new Error(`Cannot write ${path}: ${stderr.trim() || `exit code ${code}`}`);
      return { detached: old !== undefined && old.nlink > 1 };
    },
  };
  return host;
}
