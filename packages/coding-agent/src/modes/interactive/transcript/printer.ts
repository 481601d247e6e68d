import { setImmediate as nextTurn } from "node:timers/promises";
import { hang } from "../terminal/cells.ts";
import type { Screen } from "../terminal/screen.ts";
import { theme } from "../terminal/theme.ts";
import type { Entry, Prose, ViewState } from "../view-state.ts";
import { renderEntry, renderRule } from "./entry.ts";
import type { Look } from "./excerpt.ts";
import type { Chunk, MarkdownStream } from "./markdown-stream.ts";

/** How long one frame may spend on finished entries before keys get their turn. */
const BUDGET_MS = 6;
/** How many pieces back a change of look reaches. */
const REMEMBERED = 150;
/** A block this short is left whole even when a list or a dialog has taken its room for a while. */
const MIN_OPEN_ROWS = 12;
/** The parser's patterns are compiled on first use, and again for wide text. In small steps, no key waits for all. */
const WARM_UP = ["a", "a\n\n- b", "*a* `b` [c](d)", "汉\n\n- b", "*汉* `b` [c](d)"];

/** Something that was printed, and the way to print it again in another look. */
interface Piece {
  kind: Entry["kind"];
  render(look: Look): string[];
  rows: string[];
}

type Markdown = typeof import("./markdown-stream.ts");

const isProse = (entry: Entry): entry is Prose => entry.kind === "answer" || entry.kind === "thinking";

/** Turns the view's entries into rows: finished ones, each given out once, and the live ones after them. */
export class Printer {
  private printed = 0;
  private pieces: Piece[] = [];
  private ready: string[][] = [];
  private stream?: { id: string; chunks: MarkdownStream; isFirst: boolean };
  private markdown?: Markdown;
  private loading?: Promise<void>;

  /** `wake` asks for another frame. */
  constructor(
    public look: Look,
    private readonly wake: () => void,
  ) {}

  /** The parser and the highlighter are not needed for the first frame, nor by a run that only opens and quits. */
  loadMarkdown(): Promise<void> {
    this.loading ??= import("./markdown-stream.ts").then(async (markdown) => {
      for (const sample of WARM_UP) await nextTurn().then(() => markdown.renderMarkdown(sample, this.look.width));
      this.markdown = markdown;
      this.wake();
    });
    return this.loading;
  }

  /** Prints what is newly finished, and returns the rows that may still change. `room` is how many of those fit. */
  advance(state: ViewState, room: number, budgetMs = BUDGET_MS): string[] {
    const deadline = performance.now() + budgetMs;
    // The first steps are free, or the open rows would blink out whenever a block before them took long.
    for (let step = 0; step < 3 || performance.now() < deadline; step++) {
      const finished = state.finished[this.printed];
      const entry = finished ?? state.streaming;
      if (!entry) {
        return state.running.flatMap((run, index) =>
          this.spaced(renderEntry(run, this.look), index > 0 || this.follows("tool")),
        );
      }
      if (!isProse(entry)) {
        this.print(entry.kind, (look) => renderEntry(entry, look), this.follows(entry.kind));
        this.printed++;
      } else if (this.markdown) {
        const open = this.advanceProse(this.markdown, entry, entry === finished, room);
        if (open) return open;
      } else {
        void this.loadMarkdown();
        return [];
      }
    }
    this.wake();
    return [];
  }

  /** The finished rows that have not been given out yet. */
  take(): string[] {
    return this.ready.splice(0).flat();
  }

  /**
   * Prints again what is still on the screen. The scrollback is the user's and is never erased, so with `title`, what
   * has scrolled away and looks different now is printed once more, under a rule.
   */
  changeLook(change: Partial<Look>, screen: Screen, title?: string): void {
    const { pieces, look: before } = this;
    this.look = { ...before, ...change };
    let from = pieces.length;
    let height = 0;
    for (const { rows } of pieces.toReversed()) {
      if (height + screen.heightOf(rows) > screen.room) break;
      height += screen.heightOf(rows);
      from--;
    }
    screen.erase(height);
    const differs = (piece: Piece) => piece.render(this.look).join("\n") !== piece.render(before).join("\n");
    const changed = title ? pieces.slice(0, from).findIndex(differs) : -1;
    if (title && changed >= 0) this.ready.push(["", renderRule(title, this.look.width)]);
    for (const piece of pieces.slice(changed >= 0 ? changed : from)) {
      piece.rows = piece.render(this.look);
      this.ready.push(piece.rows);
    }
    if (changed >= 0) this.pieces = pieces.slice(changed);
  }

  /** What was printed is no longer just above the live rows, or no longer belongs to this conversation. */
  forget(): void {
    this.pieces = this.pieces.slice(-1).map(({ kind }) => ({ kind, render: () => [], rows: [] }));
  }

  /** One step. Returns the open rows once there is nothing more to print. */
  private advanceProse(markdown: Markdown, entry: Prose, isWhole: boolean, room: number): string[] | undefined {
    if (this.stream?.id !== entry.id)
      this.stream = { id: entry.id, chunks: new markdown.MarkdownStream(), isFirst: true };
    const { stream } = this;
    const { kind, text } = entry;
    const { isFirst } = stream;
    const renderer = (chunk: Chunk) => (look: Look) => {
      if (kind === "answer") return markdown.renderMarkdown(chunk.source, look.width);
      if (look.hideThinking) return isFirst ? hang("", theme.dim(theme.italic("Thinking… (Ctrl+T)")), look.width) : [];
      return markdown.renderMarkdown(chunk.source, look.width).map((row) => theme.dim(theme.italic(row)));
    };
    let chunk = stream.chunks.next(text, { isWhole });
    if (!chunk && isWhole) {
      this.stream = undefined;
      this.printed++;
      return undefined;
    }
    if (!chunk) {
      const { open } = stream.chunks;
      const rows = this.spaced(renderer(open)(this.look), open.joined);
      chunk = rows.length > Math.max(room, MIN_OPEN_ROWS) ? stream.chunks.next(text, { force: true }) : undefined;
      if (!chunk) return rows;
    }
    this.print(kind, renderer(chunk), chunk.joined);
    stream.isFirst = false;
    return undefined;
  }

  /** Tool calls and notices stand close under others of their kind. */
  private follows(kind: Entry["kind"]): boolean {
    const last = this.pieces.at(-1);
    return !last || (last.kind === kind && (kind === "tool" || (kind === "notice" && last.rows.length <= 2)));
  }

  private spaced(rows: string[], joined: boolean): string[] {
    return joined || rows.length === 0 ? rows : ["", ...rows];
  }

  private print(kind: Entry["kind"], rowsFor: Piece["render"], joined: boolean): void {
    const render = (look: Look) => this.spaced(rowsFor(look), joined);
    const rows = render(this.look);
    this.pieces = [...this.pieces.slice(1 - REMEMBERED), { kind, render, rows }];
    this.ready.push(rows);
  }
}
