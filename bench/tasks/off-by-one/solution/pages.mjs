/** The items of one page. The first page is number 1. */
export function page(items, number, size) {
  const start = (number - 1) * size;
  return items.slice(start, start + size);
}

export function pageCount(items, size) {
  return Math.ceil(items.length / size);
}
