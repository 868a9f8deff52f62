// Lays the lines of a reshaped file out as records again.
import { FILES } from "../../../../schema/files.js";
import { memoryCodec, summaryCodec } from "../../../generated/records.js";
import type { RecordFile } from "../../disk/record-file.js";
import { Refusal } from "../../errors.js";
import { UTF_16 } from "../faults.js";
import type { StoreFiles } from "../files.js";
import { checksumOf } from "../log/seals.js";
import { type Line, readLines, toRecord } from "./edited-lines.js";
import type { ReadableSeals } from "./readable-seals.js";

function wouldGuess(line: Line, problem: string): Refusal {
  return new Refusal(
    `Nothing was changed, because repair would have to guess: line ${line.number} of ${FILES.log} ${problem} Each line must read "#<id> <YYYY-MM-DD> <text>", with ids counting up from 0; padding does not matter. Mend it in an editor, from a backup or the Google Doc, or with a stand-in text such as "(lost)", then run repair again.`,
  );
}

/** A stray character in the padding is left out if the seal proves that it is one. */
function recordOf({ text }: Line, checksum: string | undefined): Buffer | undefined {
  const beforeGap = text.includes("  ") && toRecord(text.split("  ")[0] ?? "", memoryCodec.width);
  if (beforeGap && checksumOf(beforeGap) === checksum) return beforeGap;
  return toRecord(text, memoryCodec.width);
}

/**
 * The log's records in order. A damaged line keeps its place if the numbering around it, or a seal,
 * shows that it is a memory. `onLastLine` hears of a last line with no line ending, and says
 * whether to keep it.
 */
export function* relayLog(
  files: StoreFiles,
  seals: ReadableSeals,
  onLastLine: (line: Line, record: Buffer | undefined, id: number) => boolean,
): Generator<Buffer> {
  if (UTF_16.test(files.log.readBytes(0, 2).toString("latin1"))) {
    throw new Refusal(`${FILES.log} was saved as UTF-16. Save it as UTF-8, then run repair again.`);
  }
  let id = 0;
  let doubt: { line: Line; id: number; isMisnumbered: boolean } | undefined;
  const refuseDoubt = ({ line, id }: NonNullable<typeof doubt>): Refusal =>
    wouldGuess(line, `should be memory #${id} and is not, so a line was added, split or removed.`);
  for (const line of readLines(files.log)) {
    if (line.text === "") continue;
    const record = recordOf(line, seals.get(id)?.checksum);
    if (!record) throw wouldGuess(line, "is too long to be one memory.");
    const claimed = memoryCodec.decode(record)?.id;
    const isSound = claimed === id;
    if (!line.isEnded && !onLastLine(line, isSound ? record : undefined, id)) break;
    if (doubt && claimed !== undefined && !isSound) throw refuseDoubt(doubt);
    doubt = isSound ? undefined : (doubt ?? { line, id, isMisnumbered: claimed !== undefined });
    yield record;
    id++;
  }
  if (doubt && (doubt.isMisnumbered || !seals.get(id - 1))) throw refuseDoubt(doubt);
}

/** Summaries carry no ids, so the level ends at the first line whose place is in doubt. */
export function* relayLevel(file: RecordFile): Generator<Buffer> {
  let held: { line: Line; record: Buffer } | undefined;
  for (const line of readLines(file)) {
    // Where lines are padded, an emptied summary would be too, so this is only a blank line.
    if (line.length === 0 && held?.line.isPadded) continue;
    const isSplit = held && held.line.length + line.length === file.width - 1 && line.isPadded;
    if (isSplit && line.text !== "") return;
    if (isSplit) continue;
    if (held) yield held.record;
    const record = toRecord(line.text, summaryCodec.width);
    const isTorn = !line.isEnded && !line.isPadded && held?.line.isPadded;
    if (!record || line.text === "" || isTorn) return;
    held = { line, record };
  }
  if (held) yield held.record;
}
