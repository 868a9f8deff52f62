import { isDeepStrictEqual } from "node:util";
import type { Manifest } from "../../../schema/archive.js";
import { Refusal } from "../errors.js";
import { checkNoMemories, type Placed, putInPlace } from "../store/archive/put-in-place.js";
import type { Store } from "../store/store.js";
import type { OnProgress } from "../progress.js";
import { checkSource } from "../disk/user-files.js";
import { readIdentities } from "./encryption.js";
import { readArchive } from "./read-archive.js";

export interface RestoreOptions {
  /** The file that holds the key to an encrypted archive. */
  identity?: string;
  onProgress?: OnProgress;
}

/** The archive is read twice, so that nothing is written before all of it is known to be right. */
export async function restore(
  store: Store,
  path: string,
  { identity, onProgress }: RestoreOptions = {},
): Promise<Placed & { manifest: Manifest }> {
  checkSource(path);
  checkNoMemories(store);
  const decrypter = identity === undefined ? undefined : await readIdentities(identity);
  const manifest = await readArchive(path, {
    decrypter,
    onProgress: (done, total) => onProgress?.(done, 2 * total),
  });
  const names = manifest.files.map(({ name }) => name);
  const placed = await putInPlace(store, names, async (onData) => {
    const again = await readArchive(path, {
      decrypter,
      onData,
      onProgress: (done, total) => onProgress?.(total + done, 2 * total),
    });
    if (isDeepStrictEqual(again, manifest)) return;
    throw new Refusal("The archive changed while it was being read. Try again.");
  });
  return { manifest, ...placed };
}
