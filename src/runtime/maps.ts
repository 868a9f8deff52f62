/** Adds to the list under a key, which is begun if need be. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** A map that keeps only the entries that were set last, so that no caller can fill the memory. */
export class Recent<Value> extends Map<string, Value> {
  constructor(private readonly kept: number) {
    super();
  }

  override set(key: string, value: Value): this {
    this.delete(key);
    const [oldest = ""] = this.keys();
    if (this.size >= this.kept) this.delete(oldest);
    return super.set(key, value);
  }
}
