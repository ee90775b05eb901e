/**
 * Passes on the first item at once, and those that follow in batches, each after the one before has been painted.
 * WebKit handles every waiting message before it paints, so without this the first chart would wait for the last.
 */
export function paced<Item>(take: (items: Item[]) => void) {
  const waiting: Item[] = [];
  let painting = false;

  function flush() {
    painting = waiting.length > 0;
    if (!painting) return;
    take(waiting.splice(0));
    requestAnimationFrame(() => setTimeout(flush));
  }

  return {
    hear(item: Item) {
      waiting.push(item);
      if (!painting) flush();
    },
    /** Those not passed on yet, which now never will be. */
    rest: () => waiting.splice(0),
  };
}
