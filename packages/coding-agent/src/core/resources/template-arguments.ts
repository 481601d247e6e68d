/** A quote opens only at the start of a word and only if it is closed, so `doesn't` stays as it is. */
const WORD = /(?:(["'])((?:\\\1|(?!\1).)*)\1)?(\S*)\s*/gsy;
const PLACEHOLDER = /\$(?:(\d+|@|ARGUMENTS\b)|\{(\d+|@|ARGUMENTS)(?::-([^}]*)|(?<=@):(\d+)(?::(\d+))?)?\})/g;

function splitArguments(text: string): string[] {
  return [...text.trim().matchAll(WORD)]
    .filter(([whole]) => whole !== "")
    .map(([, quote = "", quoted = "", rest]) => quoted.replaceAll(`\\${quote}`, quote) + rest);
}

/** Fills in the placeholders in one pass, so a `$1` inside an argument stays. With none, the arguments follow. */
export function fillTemplate(template: string, typed: string): string {
  if (template.search(PLACEHOLDER) < 0) return typed ? `${template}\n\n${typed}` : template;
  const args = splitArguments(typed);
  return template.replace(PLACEHOLDER, (whole, bare, braced, fallback = "", from = 1, length = Infinity) => {
    const position = Number(bare ?? braced);
    if (position === 0) return whole;
    const start = Math.max(0, Number(from) - 1);
    return (position > 0 ? args[position - 1] : args.slice(start, start + Number(length)).join(" ")) || fallback;
  });
}
