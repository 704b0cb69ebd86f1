export function remembered<Key, Item>(known: Map<Key, Item>, key: Key, find: () => Item): Item {
  const item = known.get(key) ?? find();
  known.set(key, item);
  return item;
}
