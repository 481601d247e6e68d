// Loads the bundle's files and keeps their compiled code between runs. Node's own cache is written before a file
// runs, so it lacks every function that V8 compiles on first call, and Node 20 has none. This one is written after.
import { homedir } from "node:os";
import { basename, isAbsolute, join } from "node:path";

// An `import` of these would also load all that they offer lazily.
const fs = process.getBuiltinModule("node:fs");
const { Script } = process.getBuiltinModule("node:vm");
const { crc32 } = process.getBuiltinModule("node:zlib");
const nodeModule = process.getBuiltinModule("node:module");

const CHECKSUM_BYTES = 4;
/** What an earlier version left goes after this long. A file that is still in use is simply made again. */
const KEEP_MS = 30 * 24 * 3600 * 1000;

export function codeCacheFolder(): string {
  const chosen = process.env.XDG_CACHE_HOME ?? "";
  return join(isAbsolute(chosen) ? chosen : join(homedir(), ".cache"), "pi", "code");
}

/** The cache only saves time, so a failure to read or write it is no news. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** What lies in the folder gets run, so it must be this user's alone. No checkout or shared folder is. */
function openFolder(): string | undefined {
  if (process.env.NODE_DISABLE_COMPILE_CACHE) return undefined;
  const folder = codeCacheFolder();
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = fs.lstatSync(folder);
  return !process.getuid || (uid === process.getuid() && (mode & 0o077) === 0) ? folder : undefined;
}

/** V8 trusts what it is given, and crashes on a damaged file. */
function readChecked(path: string): Buffer | undefined {
  const bytes = fs.readFileSync(path);
  const data = bytes.subarray(0, -CHECKSUM_BYTES);
  return bytes.readUInt32LE(data.length) === crc32(data) ? data : undefined;
}

function writeChecked(path: string, data: Buffer): void {
  const bytes = Buffer.concat([data], data.length + CHECKSUM_BYTES);
  bytes.writeUInt32LE(crc32(data), data.length);
  const temp = `${path}.${process.pid}.tmp`;
  try {
    fs.writeFileSync(temp, bytes);
    fs.renameSync(temp, path);
  } finally {
    fs.rmSync(temp, { force: true });
  }
}

/** `load` is `require` for the files beside `url`. `save` stores what this run has compiled, if any file was new. */
export function openBundle(url: string): { load(id: string): unknown; save(): void } {
  const folder = attempt(openFolder);
  // For the libraries outside the bundle, on Node 22 and later.
  if (folder) (nodeModule as { enableCompileCache?(folder: string): void }).enableCompileCache?.(folder);
  const require = nodeModule.createRequire(url);
  const home = process.getBuiltinModule("node:url").fileURLToPath(new URL(".", url));
  // V8 refuses code from another version or other flags, and checks no more of the source than its length.
  const engine = crc32([process.version, process.arch, process.execArgv, process.env.NODE_OPTIONS].join());
  const scripts = new Map<string, InstanceType<typeof Script>>();
  let isComplete = true;

  function load(id: string): unknown {
    if (!folder || !id.startsWith("./")) return require(id);
    const filename = join(home, id);
    const loaded = require.cache[filename];
    if (loaded) return loaded.exports;

    const source = fs.readFileSync(filename);
    const path = join(folder, `${basename(id, ".cjs")}-${crc32(source, engine)}`);
    const cachedData = attempt(() => readChecked(path));
    const script = new Script(`(function(exports,require,module,__filename){${source}\n})`, { filename, cachedData });
    scripts.set(path, script);
    isComplete &&= script.cachedDataRejected === false;

    const module = Object.assign(new nodeModule.Module(filename), { filename });
    script.runInThisContext()(module.exports, load, module, filename);
    require.cache[filename] = Object.assign(module, { loaded: true });
    return module.exports;
  }
  // A script cannot use import(), so the build has it call this.
  load.import = (id: string) => import(id);

  // A new file means a new path through the old ones too, so all are written again.
  function save(): void {
    if (!folder || isComplete) return;
    for (const [path, script] of scripts) writeChecked(path, script.createCachedData());
    for (const path of fs.readdirSync(folder).map((name) => join(folder, name))) {
      if (fs.lstatSync(path).mtimeMs < Date.now() - KEEP_MS) fs.rmSync(path, { recursive: true });
    }
  }
  return { load, save: () => attempt(save) };
}
