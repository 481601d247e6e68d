type Fields = Record<string, unknown>;

const ALIASES: Record<string, string> = {
  file_path: "path",
  filePath: "path",
  old_text: "oldText",
  old_string: "oldText",
  oldString: "oldText",
  old_str: "oldText",
  new_text: "newText",
  new_string: "newText",
  newString: "newText",
  new_str: "newText",
};

const isFields = (value: unknown): value is Fields => typeof value === "object" && !Array.isArray(value) && !!value;

/** Gives arguments the names used here in place of those that models learnt from other agents. */
export function renameAliases(args: Fields): Fields {
  const rename = (key: string) => {
    const name = Object.hasOwn(ALIASES, key) ? ALIASES[key] : undefined;
    return name && !(name in args) ? name : key;
  };
  return Object.fromEntries(Object.entries(args).map(([key, value]) => [rename(key), value]));
}

function parsed(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value; // Validation tells the model what is wrong with it.
  }
}

/** Puts every shape of edit that has one possible meaning into the `edits` list. */
export function prepareEditArguments(args: Fields): Fields {
  const { oldText, newText, edits, ...rest } = renameAliases(args);
  const given = parsed(edits) ?? [];
  if (!Array.isArray(given) && !isFields(given)) return { ...rest, edits };
  const list = [given].flat().map((edit) => (isFields(edit) ? renameAliases(edit) : edit));
  const repeated = list.some((edit) => edit?.oldText === oldText && edit?.newText === newText);
  const flat = (oldText || newText) && !repeated ? [{ oldText, newText }] : [];
  return { ...rest, edits: [...list, ...flat] };
}
