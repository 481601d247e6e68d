// Which built-in features a session gets. To add one, write an extension factory and name it here.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Hook } from "../compat/other-agents/hooks.ts";
import type { Setup } from "../compat/other-agents/setups.ts";
import { UserError } from "../errors.ts";
import type { ExtensionFactory } from "../extension/api.ts";
import type { Extension, ResourceLoader } from "../extension/resource-loader.ts";
import type { Guards } from "../services/guards/guards.ts";
import type { ModelRuntime } from "../services/models/model-runtime.ts";
import { inlineSource } from "../services/resources/source-info.ts";
import type { SettingsManager } from "../services/settings/settings-manager.ts";
import { applyPatch } from "./apply-patch/index.ts";
import { tellAudience } from "./audience.ts";
import { Checkpoints } from "./checkpoints/index.ts";
import { watchChildren } from "./children/index.ts";
import type { ParentRun } from "./children/parent-run.ts";
import { holdChildProcesses, PARENT_VARIABLE } from "./children/processes.ts";
import { commands } from "./commands/index.ts";
import { contextView } from "./context-view/index.ts";
import { reportDeniedCalls } from "./denied-calls.ts";
import { instructions } from "./instructions/index.ts";
import { reportJobEnds } from "./job-ends.ts";
import { localModels } from "./local/index.ts";
import { loopGuard } from "./loop-guard.ts";
import { mcp } from "./mcp/index.ts";
import { FEATURE_NAMES, type FeatureName } from "./names.ts";
import type { ModelNames } from "./other-model.ts";
import { plan } from "./plan/index.ts";
import { projectView } from "./project-view/index.ts";
import { type RunSetup, recordRun } from "./run-record.ts";
import { tellTerms } from "./run-terms.ts";
import type { CreateChild } from "./task/run-child.ts";
import { terminalCommands } from "./terminal-commands/index.ts";
import { reportUnfinishedChanges } from "./unfinished-changes.ts";
import { watchWorkingFolder } from "./working-folder.ts";

interface FeatureInputs {
  names: readonly FeatureName[];
  guards: Guards;
  run: RunSetup;
  parentRun?: ParentRun;
  fallbackModels?: string[];
  cwd: string;
  agentDir: string;
  settingsManager: SettingsManager;
  modelRuntime: ModelRuntime;
  resourceLoader: ResourceLoader;
  /** Where the settings and resources come from. Only a worktree makes it another folder than `cwd`. */
  projectDir: string;
  /** What Claude Code and Codex have there. */
  setups: Setup[];
  hooks: Hook[];
  createSession: CreateChild;
  /** These two are to be asked once the session is made. */
  toolNames(): string[];
  flagValues(): ReadonlyMap<string, boolean | string>;
}

/** The features in load order. What most runs do without is imported only when it is asked for. */
export async function selectFeatures(inputs: FeatureInputs): Promise<Extension[]> {
  const { names, guards, run, parentRun, cwd, agentDir, projectDir, setups } = inputs;
  const { confinement, checks } = guards;
  const unknown = names.find((name) => !FEATURE_NAMES.includes(name));
  if (unknown) throw new UserError(`There is no feature "${unknown}". They are ${FEATURE_NAMES.join(", ")}.`);

  const features: Extension[] = [];
  const add = (name: string, factory: ExtensionFactory) => features.push(builtIn(name, factory));

  if (names.includes("commands")) {
    add("commands", commands);
    add("terminal-commands", terminalCommands);
    add("context-view", contextView);
  }
  if (names.includes("local-models")) add("local", localModels(agentDir));
  if (confinement) {
    const { sandboxExtension } = await import("./sandbox/index.ts");
    const secretVariables = () => inputs.modelRuntime.secretVariables();
    add("sandbox", await sandboxExtension({ confinement, secretVariables }));
  }
  // Outside the sandbox's layer, so that what it adds to a command's environment gets in.
  add("child-processes", holdChildProcesses);
  // After the last of pi's own layers around the host. A child is held by its parent's plan mode.
  if (!guards.parent) add("plan", plan({ hasCommands: names.includes("commands") }));
  if (parentRun) add("parent-run", parentRun.extension);
  if (namesTool("task", inputs) || hasClaudeAgents(inputs)) add("task", (await import("./task/index.ts")).task(inputs));
  if (names.includes("mcp")) {
    const { projectTrusted } = inputs.settingsManager;
    add("mcp", mcp({ cwd: projectDir, agentDir, projectTrusted, setups }));
  }
  // After MCP, whose tools the rules may name.
  if (guards.permissions.ruleSets.length > 0) {
    add("permissions", (await import("./permissions/index.ts")).permissionRules(inputs));
  }
  features.push(...(await forOtherAgents(inputs)));
  add("apply-patch", applyPatch);
  if (guards.budget.isLimited) {
    add("limits", (await import("./limits.ts")).limits);
    add("little-left", (await import("./little-left.ts")).tellWhenLittleIsLeft);
  }
  // Ahead of the checks, which need not run for a model that has given up.
  if (checks.verify.length > 0 || namesTool("give_up", inputs)) add("give-up", (await import("./give-up.ts")).giveUp);
  if (checks.verify.length > 0) add("verify", (await import("./verify/index.ts")).verify);
  // Only an answer that the commands let stand is checked against the schema, so this comes second.
  if (checks.outputSchema !== undefined) {
    const { outputSchema } = await import("./output-schema/index.ts");
    add("output-schema", await outputSchema(checks.outputSchema, cwd));
  }
  if (names.includes("loop-guard")) add("loop-guard", loopGuard);
  const { retryWith = [], undoOnFailure = false } = run;
  const takesChangesBack = retryWith.length > 0 || undoOnFailure;
  const hasOtherWriters = () =>
    takesChangesBack ||
    checks.verify.length > 0 ||
    inputs.hooks.length > 0 ||
    inputs.resourceLoader.resources.extensions.length > 0;
  const checkpoints = new Checkpoints({ isRequired: takesChangesBack, parentCwd: parentRun?.cwd, hasOtherWriters });
  // Ahead of the checkpoints, so that it can stop a failed prompt's jobs before the last snapshot.
  if (takesChangesBack) {
    const { anotherTry } = await import("./another-try/index.ts");
    const retry = { names: retryWith, source: "--retry-with", hasOwnServer: run.server !== undefined };
    add("another-try", anotherTry({ cwd, agentDir, checkpoints, retry, undoOnFailure }));
  }
  if (names.includes("checkpoints") || takesChangesBack) add("checkpoints", checkpoints.extension);
  // After the parts of the system prompt that are the same in every project.
  if (names.includes("project-view")) add("project-view", projectView);
  add("job-ends", reportJobEnds);
  const fallbackNames = fallbackNamesOf(inputs);
  if (fallbackNames?.names.length !== 0) {
    add("fallback-model", (await import("./fallback-model.ts")).fallbackModel(fallbackNames));
  }
  add("children", watchChildren);
  add("denied-calls", reportDeniedCalls);
  add("working-folder", watchWorkingFolder(cwd));
  if (!guards.parent) add("unfinished-changes", reportUnfinishedChanges);
  // These two differ between runs in one project, so they come after all else that adds to the system prompt.
  add("audience", tellAudience);
  add("run-terms", tellTerms);
  add("run-record", recordRun(run, inputs.flagValues));
  return features;
}

/** What gives life to the files of a project that is set up for Claude Code or Codex. */
async function forOtherAgents(inputs: FeatureInputs): Promise<Extension[]> {
  const { cwd, projectDir, setups, hooks } = inputs;
  const features: Extension[] = [];
  if (inputs.resourceLoader.resources.followsInstructions) {
    const isFullyTrusted = inputs.settingsManager.projectFullyTrusted;
    features.push(builtIn("instructions", instructions({ cwd, projectDir, setups, isFullyTrusted })));
  }
  if (setups.some(({ claudeDir }) => claudeDir)) {
    features.push(builtIn("command-text", (await import("./command-text.ts")).commandText(setups, projectDir)));
  }
  if (hooks.length > 0) features.push(builtIn("hooks", (await import("./hooks/index.ts")).commandHooks(hooks, cwd)));
  return features;
}

/** Their commands and instructions count on the agents being there, so they switch `task` on. */
function hasClaudeAgents({ setups, guards }: FeatureInputs): boolean {
  if (guards.parent) return false;
  return setups.some(({ isTrusted, claudeDir }) => isTrusted && claudeDir && existsSync(join(claudeDir, "agents")));
}

/** The run that has started this process, if it is still going. */
export async function connectToParentRun(): Promise<ParentRun | undefined> {
  const address = process.env[PARENT_VARIABLE];
  if (!address) return undefined;
  const { ParentRun } = await import("./children/parent-run.ts");
  return ParentRun.connect(address);
}

/** Undefined for a child that names none, and so takes its parent's. */
function fallbackNamesOf({ fallbackModels, guards, run, settingsManager }: FeatureInputs): ModelNames | undefined {
  const hasOwnServer = run.server !== undefined;
  if (fallbackModels) return { names: fallbackModels, source: "--fallback-model", hasOwnServer };
  if (guards.parent) return undefined;
  return {
    names: settingsManager.get().fallbackModels,
    source: "In settings.json, the fallback model",
    hasOwnServer: false,
  };
}

function namesTool(name: string, { run, settingsManager }: FeatureInputs): boolean {
  const entries = [...settingsManager.get().defaultTools, ...(run.tools ?? []), ...(run.excludeTools ?? [])];
  return entries.some((entry) => entry.replace(/^[+-]/, "") === name);
}

export function builtIn(name: string, factory: ExtensionFactory): Extension {
  return {
    sourceInfo: inlineSource("builtin", `builtin:${name}`),
    factory(pi) {
      pi.markEssential();
      return factory(pi);
    },
  };
}
