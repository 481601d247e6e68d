import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, rmdirSync, rmSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { attempt } from "../../errors.ts";
import type { Host, HostProcess, SpawnOptions } from "../../host/host.ts";
import { quote } from "../../host/shell.ts";
import { isInside } from "../../tools/paths.ts";
import { createPolicy, type Policy, type SandboxMode } from "./policy.ts";
import { SCRIPT_VARIABLE, startRuntime, stopRuntime } from "./runtime.ts";

export interface SandboxOptions {
  mode: SandboxMode;
  allowHosts: string[];
  cwd: string;
  agentDir: string;
  /** The environment variables that hold provider credentials. Extensions add providers after the start. */
  secretVariables(): string[];
}

/** Shorter values, such as `1` or `true`, are no secret and would match by chance. */
const MIN_SECRET_LENGTH = 12;
/** On Linux the relay to the network filter starts beside the command, which must not get ahead of it. */
const AWAIT_RELAY = "for _ in {1..200}; do (: </dev/tcp/127.0.0.1/3128) 2>/dev/null && break; sleep 0.01; done";
const isLocal = (host: string) => /^(localhost|[\d.]+|\[.*\])(:\d+)?$/.test(host);
/** The library makes sockets in the temp folder, and a socket's whole path has about 100 bytes. */
const MAX_TEMP_BYTES = 64;

/** Where the sandbox keeps its own files: outside the project, since commands may change what is inside. */
function tempParent(cwd: string): string {
  const folders = [tmpdir(), "/tmp", "/var/tmp"].filter(existsSync).map((folder) => realpathSync(folder));
  const fits = (folder: string) => Buffer.byteLength(folder) <= MAX_TEMP_BYTES && !isInside(realpathSync(cwd), folder);
  return folders.find(fits) ?? tmpdir();
}

/** One confinement, from its start to the end of the run. The library allows one in a process. */
export class Sandbox {
  #wrapper = "";
  #running = 0;
  #madeFolders: string[] = [];

  private constructor(
    readonly policy: Policy,
    readonly options: SandboxOptions,
  ) {}

  static async start(options: SandboxOptions, host: Host): Promise<Sandbox> {
    const temp = join(tempParent(options.cwd), `pi-sandbox-${randomBytes(6).toString("hex")}`);
    const sandbox = new Sandbox(await createPolicy(options, temp, host), options);
    mkdirSync(temp, { mode: 0o700 });
    process.on("exit", sandbox.#tidy);
    try {
      sandbox.#reserve();
      sandbox.#wrapper = await startRuntime(sandbox.policy, options.allowHosts);
      sandbox.#release();
      return sandbox;
    } catch (error) {
      await sandbox.stop();
      throw error;
    }
  }

  async spawn(host: Host, program: string, args: string[], options: SpawnOptions): Promise<HostProcess> {
    const env = this.#withoutSecrets(options.env);
    const script = this.#script([program, ...args], env.PATH);
    // The wrapper itself runs unconfined, so it must not be looked up where commands can write.
    const isSafe = (folder: string) => isAbsolute(folder) && !this.policy.writable.some((own) => isInside(own, folder));
    const PATH = (process.env.PATH ?? "").split(delimiter).filter(isSafe).join(delimiter) || "/usr/bin:/bin";
    this.#reserve();
    try {
      const wrapped = { ...options, env: { ...env, PATH, [SCRIPT_VARIABLE]: script } };
      const child = await host.spawn("/bin/sh", ["-c", `exec ${this.#wrapper}`], wrapped);
      child.exited.then(() => this.#release());
      return child;
    } catch (error) {
      this.#release();
      throw error;
    }
  }

  async stop(): Promise<void> {
    await stopRuntime();
    process.off("exit", this.#tidy);
    this.#tidy();
  }

  #withoutSecrets(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const names = this.options.secretVariables();
    const values = names.map((name) => process.env[name] ?? "").filter((value) => value.length >= MIN_SECRET_LENGTH);
    const isSecret = (name: string, value = "") => names.includes(name) || values.includes(value);
    return Object.fromEntries(Object.entries(env).filter(([name, value]) => !isSecret(name, value)));
  }

  #script(command: string[], PATH: string | undefined): string {
    const { temp } = this.policy;
    const { allowHosts } = this.options;
    const variables = {
      ...(PATH && { PATH }),
      TMPDIR: temp,
      // These two fail without a cache that they can write.
      npm_config_cache: join(temp, "npm"),
      GOCACHE: join(temp, "go"),
      // Local addresses would otherwise pass the filter by, and so reach nothing.
      ...(allowHosts.some(isLocal) && { NO_PROXY: "", no_proxy: "" }),
    };
    return [
      `unset ${SCRIPT_VARIABLE}`,
      ...Object.entries(variables).map(([name, value]) => `export ${name}=${quote(value)}`),
      ...(allowHosts.length > 0 && process.platform === "linux" ? [AWAIT_RELAY] : []),
      `exec ${command.map(quote).join(" ")}`,
    ].join("\n");
  }

  /** The empty stand-ins for locked folders exist only while a command runs, unless the user has put one to use. */
  #reserve(): void {
    this.#running++;
    for (const folder of this.policy.reserved) {
      attempt(() => {
        mkdirSync(folder);
        this.#madeFolders.push(folder);
      });
    }
  }

  #release(): void {
    for (const file of this.policy.banned) attempt(() => unlinkSync(file));
    if (--this.#running > 0) return;
    for (const folder of this.#madeFolders.splice(0)) attempt(() => rmdirSync(folder));
  }

  readonly #tidy = () => {
    this.#running = 1;
    this.#release();
    attempt(() => rmSync(this.policy.temp, { recursive: true }));
  };
}
