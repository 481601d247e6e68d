// Imports extension files. This, jiti and the compatibility layer load only when there is one.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createJiti } from "jiti";
import { UserError } from "../../errors.ts";
import type { Extension } from "../resources/resource-loader.ts";
import { kindOf } from "../resources/text-file.ts";
import type { SourceInfo } from "./api.ts";
import { compatibleApi } from "./compat/api.ts";
import { ContextAdapter } from "./compat/context.ts";
import { hostModules } from "./compat/modules.ts";
import { loadFailure } from "./lifecycle.ts";

export async function importExtensions(files: SourceInfo[], agentDir: string): Promise<Extension[]> {
  const contexts = new ContextAdapter();
  const jiti = createJiti(import.meta.url, {
    virtualModules: hostModules(contexts),
    // The usual place is the shared temp folder, where others could plant code.
    fsCache: join(agentDir, "cache", "extensions"),
    moduleCache: false,
  });
  const extensions: Extension[] = [];
  for (const sourceInfo of files) {
    const { path } = sourceInfo;
    try {
      if (kindOf(path) !== "file") throw new UserError("there is no such file");
      const source = readFileSync(path, "utf8");
      // Node's own loader would miss the modules that we supply, and would keep the old code after /reload.
      const module = await jiti.evalModule(source, { filename: path, async: true, forceTranspile: true });
      const factory = (module as { default?: unknown }).default ?? module;
      if (typeof factory !== "function") throw new UserError("its default export is not a function");
      extensions.push({ sourceInfo, factory: (pi) => factory(compatibleApi(pi, contexts, path)) });
    } catch (error) {
      throw loadFailure(path, error);
    }
  }
  return extensions;
}
