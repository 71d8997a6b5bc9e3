export function buildRecord<Key extends string, Value>(
  keys: readonly Key[],
  getValue: (key: Key) => Value,
): Record<NoInfer<Key>, Value> {
  return Object.fromEntries(keys.map((key) => [key, getValue(key)])) as Record<Key, Value>;
}

export function groupBy<Item, Key>(items: Iterable<Item>, getKey: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) if (!groups.get(getKey(item))?.push(item)) groups.set(getKey(item), [item]);
  return groups;
}

/** `items` must not be empty. */
export function computeMeanBy<Item>(
  items: readonly Item[],
  getValue: (item: Item) => number | boolean,
): number {
  return items.reduce((sum, item) => sum + Number(getValue(item)), 0) / items.length;
}
