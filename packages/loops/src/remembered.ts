/** `known` is a `Map` or a `WeakMap`. */
export function remembered<Key, Item>(
  known: { get(key: Key): Item | undefined; set(key: Key, item: Item): unknown },
  key: Key,
  find: () => Item,
): Item {
  let item = known.get(key);
  if (item === undefined) {
    item = find();
    known.set(key, item);
  }
  return item;
}
