export { formatBytes as formatSize } from "../text/format.ts";
export {
  DEFAULT_MAX_BYTES,
  DEFAULT_MAX_LINES,
  type TruncationOptions,
  type TruncationResult,
  truncateHead,
  truncateLine,
  truncateTail,
} from "../text/truncate.ts";
export type { BashSpawnContext, BashToolDetails, BashToolOptions } from "./bash.ts";
export {
  createAllToolDefinitions,
  createBashTool,
  createBashTool as createBashToolDefinition,
  createCodingTools,
  createEditTool,
  createEditTool as createEditToolDefinition,
  createFindTool,
  createFindTool as createFindToolDefinition,
  createGrepTool,
  createGrepTool as createGrepToolDefinition,
  createLsTool,
  createLsTool as createLsToolDefinition,
  createReadOnlyTools,
  createReadTool,
  createReadTool as createReadToolDefinition,
  createWriteTool,
  createWriteTool as createWriteToolDefinition,
} from "./definitions.ts";
export type { ChangeDetails as EditToolDetails } from "./edit/diff.ts";
export { withFileMutationQueue } from "./file-queue.ts";
export { limitResult } from "./limit-result.ts";
export type { ReadToolDetails } from "./read.ts";
export type {
  BashToolInput,
  EditToolInput,
  FindToolInput,
  GrepToolInput,
  LsToolInput,
  ReadToolInput,
  WriteToolInput,
} from "./schemas.ts";
