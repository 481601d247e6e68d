import { getAgentDir } from "../config/paths.ts";
import type { SettingsManager } from "../config/settings-manager.ts";
import type { ExtensionFactory, SourceInfo } from "../extension/api.ts";
import { type ContextFile, loadContextFiles } from "./context-files.ts";

export interface Resources {
  extensions: { factory: ExtensionFactory; sourceInfo: SourceInfo }[];
  contextFiles: ContextFile[];
  /** Replaces the opening of the system prompt. */
  systemPrompt?: string;
  appendSystemPrompt: string[];
  warnings: string[];
}

export interface ResourceLoader {
  readonly resources: Resources;
  /** Reads everything again. When it throws, `resources` stays as it was. */
  reload(): Promise<void>;
}

export interface ResourceOptions {
  cwd?: string;
  agentDir?: string;
  settingsManager?: SettingsManager;
  /** Loaded first, and also with `noExtensions`. */
  builtins?: Record<string, ExtensionFactory>;
  extensionFactories?: ExtensionFactory[];
  additionalExtensionPaths?: string[];
  additionalSkillPaths?: string[];
  additionalPromptTemplatePaths?: string[];
  noExtensions?: boolean;
  noSkills?: boolean;
  noPromptTemplates?: boolean;
  noContextFiles?: boolean;
  /** Each a text, or the path of a file that holds it. */
  systemPrompt?: string;
  appendSystemPrompt?: string[];
}

export class DefaultResourceLoader implements ResourceLoader {
  resources: Resources = { extensions: [], contextFiles: [], appendSystemPrompt: [], warnings: [] };

  constructor(private readonly options: ResourceOptions = {}) {}

  async reload(): Promise<void> {
    const { cwd = process.cwd(), agentDir = getAgentDir(), builtins = {}, ...options } = this.options;
    const inline = (factory: ExtensionFactory, path: string, source: string) => ({
      factory,
      sourceInfo: { path, source, scope: "temporary", origin: "top-level" } as const,
    });
    this.resources = {
      extensions: [
        ...Object.entries(builtins).map(([name, factory]) => inline(factory, `builtin:${name}`, "builtin")),
        ...(options.extensionFactories ?? []).map((factory, i) => inline(factory, `inline:${i + 1}`, "sdk")),
      ],
      contextFiles: options.noContextFiles ? [] : loadContextFiles(cwd, agentDir),
      systemPrompt: options.systemPrompt,
      appendSystemPrompt: options.appendSystemPrompt ?? [],
      warnings: [],
    };
  }
}
