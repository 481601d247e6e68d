import { Box } from "ink";
import { oneLine } from "../../../text/controls.ts";
import { formatDuration } from "../../../text/format.ts";
import { theme } from "../terminal/theme.ts";
import type { ViewState } from "../view-state.ts";
import { Rows } from "./rows.tsx";

export const SPINNER_MS = 120;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const MAX_QUEUED = 4;

interface StatusProps {
  width: number;
  /** What is going on, and for how many turns of the spinner. */
  busy?: { activity: string; ticks: number };
  queue: ViewState["queue"];
  widgets: string[];
}

function busyLine({ activity, ticks }: NonNullable<StatusProps["busy"]>): string {
  const seconds = Math.floor((ticks * SPINNER_MS) / 1000);
  const time = seconds < 60 ? `${seconds}s` : formatDuration(seconds * 1000);
  const spinner = theme.accent(SPINNER.charAt(ticks % SPINNER.length));
  return `${spinner} ${oneLine(activity, 80)}${theme.dim(` · ${time} · Esc to stop`)}`;
}

/** What stands above the editor: the work in hand, the queue and the extensions' widgets. */
export function Status({ width, busy, queue, widgets }: StatusProps) {
  const label = (name: string) => (text: string) => theme.dim(`↳ ${name}: `) + text;
  const queued = [...queue.steering.map(label("steer")), ...queue.followUp.map(label("follow-up"))];
  const more = queued.length > MAX_QUEUED ? `… and ${queued.length - MAX_QUEUED} more · ` : "";
  const hint = queued.length > 0 ? [theme.dim(`  ${more}Alt+Up to edit`)] : [];
  return (
    <Box flexDirection="column">
      <Rows width={width} lines={busy ? [busyLine(busy)] : []} />
      <Rows width={width} lines={[...queued.slice(0, MAX_QUEUED), ...hint]} />
      <Rows width={width} lines={widgets} />
    </Box>
  );
}
