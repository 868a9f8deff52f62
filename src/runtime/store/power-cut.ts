// A file system may record that a file has grown before the new bytes reach the disk. After a
// power cut they then read as zeros. That can befall seals, which a note does not wait for, and
// records whose write had not been acknowledged. Mending these, and clearing away drafts, takes
// nobody's decision.
import fs from "node:fs";
import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import { OWN_NAMES } from "../../../schema/side-files.js";
import { sealCodec } from "../../generated/records.js";
import { DRAFT_ENDING } from "../disk/durable.js";
import { isFolder } from "../disk/is-folder.js";
import { tryLock } from "../disk/lock.js";
import type { RecordFile } from "../disk/record-file.js";
import { lockPathOf } from "../disk/side-file.js";
import { NEWLINE } from "../wire.js";
import type { StoreFiles } from "./files.js";
import { makeSeals } from "./log/seals.js";
import { setTailAside } from "./log/tails.js";

type Mend = () => Promise<void>;

/** Seals are written out in any order, so this many sound ones may follow one that was lost. */
const SEALS_AFTER_A_GAP = 1_024;
/** In milliseconds. Linux writes a file out within about 30 s, even if nobody syncs it. */
const LONGEST_UNSYNCED = 5 * 60_000;

/** Sets zeroed records at a file's end aside, unless `wasStored` shows that one was once whole. */
function zeroedEnd(dir: string, file: RecordFile, wasStored: (index: number) => boolean): Mend[] {
  const { count, bytes: size } = file.stat();
  let position = count;
  while (position > 0 && file.read(position - 1).includes(0) && !wasStored(position - 1))
    position--;
  const start = position * file.width;
  if (position === count || (start > 0 && file.readBytes(start - 1, 1)[0] !== NEWLINE)) return [];
  const bytes = file.readBytes(start, size - start);
  return [() => setTailAside(dir, { file, position, bytes })];
}

function zeroedRecords(files: StoreFiles): Mend[] {
  const isSummarised = (size: number, index: number): boolean =>
    index < 2 * files.level(2 * size).summaries.stat().count;
  // Without a file of seals, nothing can show that a memory was never acknowledged.
  const wasStored = (id: number): boolean =>
    !files.seals.stat().exists || files.seals.at(id) !== undefined || isSummarised(1, id);
  const mends = zeroedEnd(files.dir, files.log, wasStored);
  for (const { size, summaries } of files.levelsOnDisk()) {
    mends.push(...zeroedEnd(files.dir, summaries, (at) => isSummarised(size, at)));
  }
  return mends;
}

/** Only the last seals can have been unsynced. Zeros in an earlier one remain a finding. */
function zeroedSeals({ log, seals }: StoreFiles): Mend[] {
  const { count } = seals.stat();
  if (!seals.read(Math.max(0, count - SEALS_AFTER_A_GAP), SEALS_AFTER_A_GAP).includes(0)) return [];
  const lost: number[] = [];
  let newest: number | undefined;
  for (let id = count - 1; id >= Math.max(0, (lost.at(-1) ?? count) - SEALS_AFTER_A_GAP); id--) {
    const record = seals.read(id);
    if (record.includes(0)) lost.push(id);
    const seal = sealCodec.decode(record);
    if (!seal) continue;
    newest ??= Date.parse(seal.time);
    if (newest - Date.parse(seal.time) > LONGEST_UNSYNCED) break;
  }
  return lost.map((id) => async () => {
    const record = log.read(id);
    if (log.decode(record, id)) seals.putValues(id, makeSeals(id, [record]));
    else if (id >= log.stat().count && id === seals.stat().count - 1) await seals.truncate(id);
  });
}

/** `replaceFile` writes a draft beside the file, which a kill or a power cut leaves behind. */
function drafts(dir: string): Mend[] {
  const draftsIn = (folder: string): string[] =>
    isFolder(folder) ? fs.readdirSync(folder).filter((name) => DRAFT_ENDING.test(name)) : [];
  const names = [
    ...draftsIn(dir).filter((name) => OWN_NAMES.includes(name.replace(DRAFT_ENDING, ""))),
    ...draftsIn(join(dir, FILES.tree)).map((name) => `${FILES.tree}/${name}`),
  ];
  return names.map((name) => async () => {
    // A side file's draft stays while its writer holds that file's lock.
    const lockPath = lockPathOf(dir, name.replace(DRAFT_ENDING, ""));
    const lock = fs.existsSync(lockPath) ? tryLock(lockPath) : "none";
    if (lock === undefined) return;
    try {
      fs.rmSync(join(dir, name), { force: true });
    } finally {
      if (lock !== "none") fs.closeSync(lock);
    }
  });
}

/** In order. Finding them changes nothing; running them needs the lock. */
export function powerCutMends(files: StoreFiles): Mend[] {
  return [...zeroedRecords(files), ...zeroedSeals(files), ...drafts(files.dir)];
}
