// Keeps `pi -p … || pi undo` from taking back an earlier prompt when the failed run left no checkpoint.
//
// A run and a prompt each put an empty file in the store as they begin, and remove it when they succeed. So every
// kind of failure leaves a marker, even kill -9. A marker counts only while no checkpoint is newer.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../../errors.ts";
import { uptimeMs } from "../../host/clock.ts";
import { findRoot, storeFolder } from "./location.ts";

const MARKER_NAME = /^began-(?:run|prompt)-(\d+)$/;
/** The file that says when the last prompt began, however that ended. */
const LAST_PROMPT = "last-prompt";
const THIS_RUN = `began-run-${Math.floor(Date.now() - uptimeMs())}`;

export interface Marker {
  remove(): void;
}

/** Without a store there is no earlier prompt to protect, and nothing is written. */
function existingStore(cwd: string, agentDir: string): string | undefined {
  const root = findRoot(cwd);
  const folder = root && storeFolder(root, agentDir);
  return folder && existsSync(folder) ? folder : undefined;
}

/** This process is not over, so its own marker does not mean that it failed. */
function otherMarkers(folder: string): string[] {
  return readdirSync(folder).filter((name) => MARKER_NAME.test(name) && name !== THIS_RUN);
}

function writeMarker(path: string): Marker {
  writeFileSync(path, "");
  return { remove: () => attempt(() => rmSync(path)) };
}

/** Marks this process, from the time that it started. Throws if the store cannot be written. */
export function markRun(cwd: string, agentDir: string): Marker | undefined {
  const folder = existingStore(cwd, agentDir);
  return folder ? writeMarker(join(folder, THIS_RUN)) : undefined;
}

/** Marks a prompt that begins now, in place of all earlier failures. Throws if the store cannot be written. */
export function markPrompt(cwd: string, agentDir: string): Marker | undefined {
  const folder = existingStore(cwd, agentDir);
  if (!folder) return undefined;
  const began = Date.now();
  const name = `began-prompt-${began}`;
  writeFileSync(join(folder, LAST_PROMPT), String(began));
  const marker = writeMarker(join(folder, name));
  for (const earlier of otherMarkers(folder)) {
    if (earlier !== name) rmSync(join(folder, earlier), { force: true });
  }
  return marker;
}

/** Whether a run or prompt began after `time`, and then failed, got no checkpoint, or is still going. */
export function hasMarkerAfter(folder: string, time: number): boolean {
  return otherMarkers(folder).some((name) => Number(MARKER_NAME.exec(name)?.[1]) > time);
}

/** Whether a prompt began after `time`, even one that succeeded and changed nothing. */
export function hasPromptAfter(folder: string, time: number): boolean {
  return Number(attempt(() => readFileSync(join(folder, LAST_PROMPT), "utf8"))) > time;
}
