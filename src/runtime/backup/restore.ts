import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Decrypter } from "age-encryption";
import type { Manifest } from "../../../schema/archive.js";
import { jsonFiles } from "../../../schema/side-files.js";
import { mergeRestoredGrants, type RestoredGrants } from "../auth/restore-grants.js";
import { isFolder } from "../disk/is-folder.js";
import { SideFile } from "../disk/side-file.js";
import { checkSource } from "../disk/user-files.js";
import { Refusal } from "../errors.js";
import type { OnProgress } from "../progress.js";
import { checkNoMemories, type Placed, putInPlace } from "../store/archive/put-in-place.js";
import type { Store } from "../store/store.js";
import { archivesIn } from "./daily.js";
import { readIdentities } from "./encryption.js";
import { readArchive } from "./archive.js";

interface RestoreOptions {
  /** The file that holds the key to an encrypted archive. */
  identity?: string;
  onProgress?: OnProgress;
}

interface Chosen {
  file: string;
  manifest: Manifest;
  /** Newer archives of the folder, and what is wrong with each. */
  passedOver: { file: string; reason: string }[];
}

export type Restored = Chosen & Placed & { clients?: Omit<RestoredGrants, "grants"> };

/** The newest whole archive of a sound store or, failing that, of a damaged one. */
async function newestIn(folder: string, decrypter?: Decrypter): Promise<Chosen> {
  const passedOver: Chosen["passedOver"] = [];
  let ofDamagedStore: Chosen | undefined;
  for (const name of archivesIn(folder).reverse()) {
    const file = join(folder, name);
    try {
      const manifest = await readArchive(file, { decrypter });
      if (manifest.damage.length === 0) return { file, manifest, passedOver };
      ofDamagedStore ??= { file, manifest, passedOver: [...passedOver] };
      const reason = `It is of a damaged store, of ${manifest.memories} memories. To have it all the same, restore it by name.`;
      passedOver.push({ file, reason });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      passedOver.push({ file, reason: error.message });
    }
  }
  if (ofDamagedStore) return ofDamagedStore;
  const advice = passedOver[0]?.reason ?? "Name an archive, or the daily job's folder.";
  throw new Refusal(`No archive in ${folder} can be restored. ${advice}`);
}

/** Rewrites the unpacked grants, so that a client that was revoked since stays revoked. */
async function mergeGrants(stage: string, memoryDir: string): Promise<Restored["clients"]> {
  const unpacked = new SideFile(stage, jsonFiles.grants);
  const archived = unpacked.readUnlessDamaged();
  if (!archived) return undefined;
  const inFolder = new SideFile(memoryDir, jsonFiles.grants).readUnlessDamaged();
  const { grants, ...clients } = mergeRestoredGrants(archived, inFolder);
  await unpacked.change(() => grants);
  return clients;
}

/** The archive is read twice, so that nothing is written before all of it is known to be right. */
export async function restore(
  store: Store,
  path: string,
  { identity, onProgress }: RestoreOptions = {},
): Promise<Restored> {
  if (!isFolder(path)) checkSource(path);
  checkNoMemories(store);
  const decrypter = identity === undefined ? undefined : await readIdentities(identity);
  const chosen: Chosen = isFolder(path)
    ? await newestIn(path, decrypter)
    : { file: path, manifest: await readArchive(path, { decrypter }), passedOver: [] };
  const names = chosen.manifest.files.map(({ name }) => name);
  let clients: Restored["clients"];
  const placed = await putInPlace(store, names, async (onData, stage) => {
    const again = await readArchive(chosen.file, { decrypter, onData, onProgress });
    if (!isDeepStrictEqual(again, chosen.manifest)) {
      throw new Refusal("The archive changed while it was being read. Try again.");
    }
    clients = await mergeGrants(stage, store.dir);
  });
  return { ...chosen, ...placed, clients };
}
