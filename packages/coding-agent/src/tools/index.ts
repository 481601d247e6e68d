export { formatBytes as formatSize } from "../text/format.ts";
export {
  DEFAULT_MAX_BYTES,
  DEFAULT_MAX_LINES,
  truncateHead,
  truncateLine,
  truncateTail,
} from "../text/truncate.ts";
export {
  createAllToolDefinitions,
  createBashTool,
  createCodingTools,
  createEditTool,
  createFindTool,
  createGrepTool,
  createLsTool,
  createReadOnlyTools,
  createReadTool,
  createWriteTool,
} from "./definitions.ts";
export { withFileMutationQueue } from "./file-queue.ts";
export { limitResult } from "./limit-result.ts";
export type {
  BashToolInput,
  EditToolInput,
  FindToolInput,
  GrepToolInput,
  LsToolInput,
  ReadToolInput,
  WriteToolInput,
} from "./schemas.ts";
