// Checkpoints, /undo and /diff. Only the markers are loaded before a tool is about to change something.
import { attempt, messageOf } from "../../errors.ts";
import type { ExtensionAPI } from "../../extension/api.ts";
import type { ExtensionContext } from "../../extension/context.ts";
import type { EventOf } from "../../extension/events.ts";
import { oneLine } from "../../text/controls.ts";
import { findPath } from "../../tools/paths.ts";
import { findRoot } from "./location.ts";
import { type Marker, markPrompt } from "./markers.ts";
import type { Recorder } from "./recorder.ts";

interface CheckpointOptions {
  /** The prompt stops when none can be taken. Otherwise that is only a warning. */
  isRequired?: boolean;
  /** The folder of the run that started this pi. Where both share a work tree, that run's checkpoint covers this one. */
  parentCwd?: string;
  /** Whether anything besides the tools may change files during a prompt, as a hook or an extension may. */
  hasOtherWriters(): boolean;
}

/** pi's own tools of these names change the file at their `path`, and no other. */
const ONE_FILE_TOOLS = ["write", "edit"];

export interface FinishedCheckpoint {
  id: string;
  filesChanged: string[];
}

/** Takes one checkpoint for each prompt of a session, with what its children change. */
export class Checkpoints {
  /** Set while a prompt runs. A child's calls come with the child's context, which is not the one to record under. */
  #prompt?: { label: string; ctx: ExtensionContext; marker?: Marker };
  #mayHaveChangedFiles = false;
  #recording?: Promise<Recorder | undefined>;
  readonly #finished: FinishedCheckpoint[] = [];

  constructor(private readonly options: CheckpointOptions) {}

  /** The checkpoints of this session that hold a change, the oldest first. */
  get finished(): readonly FinishedCheckpoint[] {
    return this.#finished;
  }

  readonly extension = (pi: ExtensionAPI): void => {
    pi.on("before_agent_start", ({ prompt }, ctx) => this.#startPrompt(prompt, ctx));
    pi.on("tool_permission", async (call, ctx) => {
      const tool = pi.getAllTools().find(({ name }) => name === call.toolName);
      if (tool?.readOnly || tool?.isReadOnlyCall?.(call.input)) return;
      const isOneFileTool = tool?.sourceInfo.source === "builtin" && ONE_FILE_TOOLS.includes(tool.name);
      await this.#beforeChange(call, ctx, isOneFileTool && !this.#hasOtherWriters());
    });
    pi.on("prompt_end", async ({ outcome }) => {
      const filesChanged = await this.finish();
      const isOnRecord = filesChanged !== undefined || !this.#mayHaveChangedFiles;
      if (outcome === "done" && isOnRecord) this.#prompt?.marker?.remove();
      this.#prompt = undefined;
      return { filesChanged };
    });

    pi.registerCommand("undo", {
      replaceable: true,
      description: "Take back a prompt's changes to files. Takes a number, and --force",
      handler: async (args, ctx) => (await import("./commands.ts")).undoCommand(pi, args, ctx),
    });
    pi.registerCommand("redo", {
      replaceable: true,
      description: "Bring back what /undo took back. Takes --force",
      handler: async (args, ctx) => (await import("./commands.ts")).redoCommand(pi, args, ctx),
    });
    pi.registerCommand("diff", {
      replaceable: true,
      description: "Show the last prompt's changes to files. Takes a number, --stat or --list",
      handler: async (args, ctx) => (await import("./commands.ts")).diffCommand(args, ctx),
    });
  };

  /** Takes the first snapshot of the whole tree, unless it has been taken. */
  begin(): Promise<Recorder | undefined> {
    return this.#record((recorder) => recorder.coverTree());
  }

  /** Closes the checkpoint, and gives the files that changed. Undefined when there is no checkpoint. */
  async finish(): Promise<string[] | undefined> {
    const recorder = await this.#recording;
    this.#recording = undefined;
    if (!recorder) return undefined;
    const filesChanged = await this.#orReport(recorder.finish());
    if (filesChanged?.length) this.#finished.push({ id: recorder.id, filesChanged });
    return filesChanged;
  }

  #startPrompt(prompt: string, ctx: ExtensionContext): void {
    // Piped text comes first, and the request last.
    const request = prompt.trimEnd();
    const lastParagraph = request.slice(request.lastIndexOf("\n\n") + 1);
    const label = oneLine(ctx.modelRegistry.redact(lastParagraph.slice(0, 1000)), 60);
    // Where the store cannot be written, undo cannot run either.
    const marker = this.#isCovered(ctx.cwd) ? undefined : attempt(() => markPrompt(ctx.cwd, ctx.agentDir));
    this.#prompt = { label, ctx, marker };
    this.#mayHaveChangedFiles = false;
  }

  async #beforeChange(
    { input }: EventOf<"tool_permission">,
    { host, cwd, settings }: ExtensionContext,
    changesOnlyPath: boolean,
  ): Promise<void> {
    if (!this.#prompt) return;
    this.#mayHaveChangedFiles = true;
    if (!settings.checkpoints.enabled) return;
    const path = typeof input.path === "string" ? await findPath(host, cwd, input.path) : undefined;
    const recorder = await (path && changesOnlyPath ? this.#record((each) => each.coverFile(path)) : this.begin());
    if (recorder && path) await this.#orReport(recorder.include(path));
  }

  /** A background job may answer an edit with changes of its own, as a code generator does. */
  #hasOtherWriters(): boolean {
    const jobs = this.#prompt?.ctx.jobs.list() ?? [];
    return this.options.hasOtherWriters() || jobs.some(({ exit }) => exit === undefined);
  }

  /** Runs the steps one after another. Once one has failed, this prompt has no recorder. */
  #record(step: (recorder: Recorder) => Promise<void>): Promise<Recorder | undefined> {
    const earlier = this.#recording ?? this.#orReport(this.#createRecorder());
    this.#recording = earlier.then((recorder) => recorder && this.#orReport(step(recorder).then(() => recorder)));
    return this.#recording;
  }

  async #createRecorder(): Promise<Recorder | undefined> {
    if (!this.#prompt) return undefined;
    const { label, ctx } = this.#prompt;
    const { cwd, agentDir, signal, sessionManager: log } = ctx;
    const root = findRoot(cwd);
    if (!root) return undefined;
    const { WorkTree } = await import("./work-tree.ts");
    const { Recorder } = await import("./recorder.ts");
    const ownPaths = [agentDir, log.getSessionFile() ?? agentDir];
    const isKept = !this.#isCovered(cwd);
    const options = { cwd, agentDir, ownPaths, label, sessionId: log.getSessionId(), isKept, signal };
    return Recorder.create(new WorkTree(root), options);
  }

  /** A checkpoint of its own would be newer than the parent's, and `pi undo` would take back only that part. */
  #isCovered(cwd: string): boolean {
    const { parentCwd, isRequired } = this.options;
    return !isRequired && parentCwd !== undefined && findRoot(parentCwd) === findRoot(cwd);
  }

  async #orReport<T>(work: Promise<T>): Promise<T | undefined> {
    const ctx = this.#prompt?.ctx;
    try {
      return await work;
    } catch (error) {
      const cause = messageOf(error).replace(/\.$/, "");
      if (this.options.isRequired) {
        const advice = "Mend that, or leave out --retry-with and --undo-on-failure.";
        ctx?.stop({
          outcome: "error",
          error: `A checkpoint failed, so changes cannot be taken back: ${cause}. ${advice}`,
        });
      } else {
        const advice = "The setting checkpoints.enabled turns them off.";
        ctx?.ui.notify(`A checkpoint failed, so pi undo may not cover this prompt: ${cause}. ${advice}`, "warning");
      }
      return undefined;
    }
  }
}
