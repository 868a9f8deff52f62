import type { Store } from "../memory/store.js";

export class SearchIndex {
  constructor(readonly store: Store) {}

  start(): void {}

  async resembling(_text: string): Promise<number[]> {
    return [];
  }

  async close(): Promise<void> {}
}
