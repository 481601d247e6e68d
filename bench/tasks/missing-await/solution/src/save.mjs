/** Saves the records one after another, and resolves with their ids. Rejects if one cannot be saved. */
export async function saveAll(store, records) {
  const ids = [];
  for (const record of records) ids.push(await store.save(record));
  return ids;
}
