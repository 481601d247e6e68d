import { Folded, type Folding, LINE_ENDS, LOOSE, type Span } from "./fold.ts";

/** Enough to show the model that a text is ambiguous, and where. */
const MAX_MATCHES = 6;
/** Bounds the work in a file that repeats itself. */
const MAX_PASSED_OVER = 10_000;
/** Folding blanks takes many times a file's size in memory. */
export const MAX_LOOSE_LENGTH = 8 * 1024 * 1024;

const WORD = /^[\p{L}\p{N}_]{2}$/u;
const cutsWord = (text: string, at: number) => at > 0 && WORD.test(text.slice(at - 1, at + 1));

/** Finds texts in one file: as they are, line ends aside, and only failing that in a forgiving way. */
export class Matcher {
  readonly #folded = new Map<Folding, Folded>();

  constructor(readonly text: string) {}

  find(wanted: string): { spans: Span[]; loose: boolean } {
    const exact = this.#search(wanted, LINE_ENDS);
    if (exact.length > 0 || this.text.length > MAX_LOOSE_LENGTH || wanted.trim() === "") {
      return { spans: exact, loose: false };
    }
    return { spans: this.#search(wanted, LOOSE), loose: true };
  }

  #fold(folding: Folding): Folded {
    const folded = this.#folded.get(folding) ?? new Folded(this.text, folding);
    this.#folded.set(folding, folded);
    return folded;
  }

  #search(wanted: string, folding: Folding): Span[] {
    // Line ends cannot matter to a text that has none, or in a file that has only LF.
    const needle = new Folded(wanted, folding).text;
    const asItIs = folding === LINE_ENDS && !(needle.includes("\n") && this.text.includes("\r"));
    const folded = asItIs ? undefined : this.#fold(folding);
    const haystack = folded?.text ?? this.text;
    const spans: Span[] = [];
    let passedOver = 0;
    for (let start = haystack.indexOf(needle); start !== -1; start = haystack.indexOf(needle, start + 1)) {
      const span = { start, end: start + needle.length };
      // Without its indentation, `x = 1` must not be found in `max = 10`.
      if (folding === LOOSE && (cutsWord(haystack, span.start) || cutsWord(haystack, span.end))) {
        if (++passedOver > MAX_PASSED_OVER) return [];
      } else if (spans.push(folded?.unfold(span) ?? span) === MAX_MATCHES) break;
    }
    return spans;
  }
}
