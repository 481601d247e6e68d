import { addUsage, emptyUsage } from "@pi/ai";
import { uptimeMs } from "../host/clock.ts";
import type { AgentSessionEvent } from "../log/events.ts";
import { oneLine } from "../text/controls.ts";
import { describeCall } from "../text/describe-call.ts";
import { formatCost, formatDuration, formatTokens } from "../text/format.ts";
import { notice } from "./stdio.ts";

const REDRAW_MS = 200;
const ERASE_LINE = "\r\x1b[2K";
/** With wrapping off, a line that is too long is cut by the terminal and one erase still removes it. */
const unwrapped = (line: string) => `\x1b[?7l${line}\x1b[?7h`;

/** What a headless run says on stderr: always its notices, and its progress on a terminal or with `--verbose`. */
export class Progress {
  private activity = "waiting for the model";
  private usage = emptyUsage();
  private timer?: NodeJS.Timeout;

  /** `live` keeps one line up to date; `verbose` leaves a line for each step. */
  constructor(private readonly show: { live: boolean; verbose: boolean }) {}

  notice(text: string): void {
    if (this.timer) process.stderr.write(ERASE_LINE);
    notice(text);
  }

  update(event: AgentSessionEvent): void {
    switch (event.type) {
      case "turn_start":
        this.begin("waiting for the model");
        break;
      case "message_update":
        this.activity = event.assistantMessageEvent.type.startsWith("thinking") ? "thinking" : "writing";
        break;
      case "message_end":
        if ("usage" in event.message && event.message.usage) this.usage = addUsage(this.usage, event.message.usage);
        break;
      case "child_event":
        if (event.event.type === "message_end") this.update(event.event);
        break;
      case "tool_execution_start":
        this.begin(oneLine(describeCall(event.toolName, event.args), 120));
        if (this.show.verbose) this.notice(this.line());
        break;
      case "compaction_start": {
        const cause = event.reason === "manual" ? "" : "the context is nearly full; ";
        this.notice(`${cause}summarising the earlier conversation`);
        this.begin("summarising");
        break;
      }
      case "compaction_end":
        if (event.result?.usage) this.usage = addUsage(this.usage, event.result.usage);
        break;
      case "auto_retry_start":
      case "summarization_retry_scheduled":
        this.notice(
          `${event.errorMessage} (retry ${event.attempt} of ${event.maxAttempts} in ${formatDuration(event.delayMs)})`,
        );
        this.begin("waiting to retry");
        break;
      case "extension_error":
        this.notice(`${event.extensionPath} failed in ${event.event}: ${event.error}`);
        break;
      case "agent_settled":
        this.activity = event.outcome;
        if (this.show.verbose) this.notice(this.line());
        this.clear();
        break;
    }
  }

  /** Shows what an extension, such as `--verify`, is busy with. */
  status(text: string | undefined): void {
    if (!text) return;
    this.begin(oneLine(text, 120));
    if (this.show.verbose) this.notice(this.line());
  }

  clear(): void {
    if (this.timer) process.stderr.write(ERASE_LINE);
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private begin(activity: string): void {
    this.activity = activity;
    if (!this.show.live) return;
    const draw = () => process.stderr.write(ERASE_LINE + unwrapped(this.line()));
    this.timer ??= setInterval(draw, REDRAW_MS);
    draw();
  }

  private line(): string {
    const { totalTokens, cost } = this.usage;
    const spent = totalTokens > 0 ? [`${formatTokens(totalTokens)} tokens`, formatCost(cost)] : [];
    return [formatDuration(uptimeMs()), ...spent, this.activity].join(" · ");
  }
}
