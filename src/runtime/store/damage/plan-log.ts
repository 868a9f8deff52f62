import { FILES } from "../../../../schema/files.js";
import { memoryCodec } from "../../../generated/records.js";
import type { RecordFile } from "../../disk/record-file.js";
import { Refusal } from "../../errors.js";
import { UTF_16 } from "../faults.js";
import { checksumOf } from "../log/seals.js";
import { completeTail, setTailAside } from "../log/tails.js";
import type { View } from "../view.js";
import { type Line, type ReadableSeals, readLines, toRecord } from "./edited-lines.js";
import { changing, type Records, type RepairOptions, rewrite, type Step } from "./steps.js";

/** The steps that mend the log, and the log as it will be afterwards. */
export interface LogPlan {
  steps: Step[];
  count: number;
  /** Sound records that differ from their seals. */
  changed: number[];
}

function survey(records: Iterable<Buffer>, seals: ReadableSeals): Omit<LogPlan, "steps"> {
  const changed: number[] = [];
  let count = 0;
  for (const record of records) {
    const seal = seals.get(count);
    const differs = seal && seal.checksum !== checksumOf(record);
    if (differs && memoryCodec.decode(record)?.id === count) changed.push(count);
    count++;
  }
  return { count, changed };
}

/** Whether to keep a last line that has no line ending, and how to tell the owner. */
function judgeLastLine(
  record: Buffer | undefined,
  isWhole: boolean,
  { dropTail }: RepairOptions,
): { isKept: boolean; description: string } {
  const memory = record && memoryCodec.decode(record);
  if (!memory) return { isKept: false, description: `Set aside the torn end of ${FILES.log}.` };
  if (isWhole) return { isKept: true, description: `Complete the padding of #${memory.id}.` };
  const shown = `\n    ${memoryCodec.format(memory).replace(/\p{Cc}/gu, "?")}`;
  const description = dropTail
    ? `Set aside the last line, which may be cut short:${shown}`
    : `Keep the last line as it stands. It may be cut short, so read it; --drop-tail sets it aside instead, and a later note can correct it:${shown}`;
  return { isKept: !dropTail, description };
}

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
 * Lays the lines of a reshaped log out as records again. A damaged line keeps its place if the
 * numbering around it, or a seal, shows that it is a memory.
 */
function* relayLog(
  log: RecordFile,
  seals: ReadableSeals,
  keepsLastLine: (record: Buffer | undefined, isWhole: boolean) => boolean,
): Generator<Buffer> {
  if (UTF_16.test(log.readBytes(0, 2).toString("latin1"))) {
    throw new Refusal(`${FILES.log} was saved as UTF-16. Save it as UTF-8, then run repair again.`);
  }
  let id = 0;
  let doubt: { refusal: Refusal; isMisnumbered: boolean } | undefined;
  for (const line of readLines(log)) {
    if (line.text === "") continue;
    const checksum = seals.get(id)?.checksum;
    const record = recordOf(line, checksum);
    if (!record) throw wouldGuess(line, "is too long to be one memory.");
    const claimed = memoryCodec.decode(record)?.id;
    const isSound = claimed === id;
    if (!line.isEnded) {
      const isWhole = line.isPadded || checksum === checksumOf(record);
      if (!keepsLastLine(isSound ? record : undefined, isWhole)) break;
    }
    if (isSound) doubt = undefined;
    else if (doubt && claimed !== undefined) throw doubt.refusal;
    else if (!doubt) {
      const problem = `should be memory #${id} and is not, so a line was added, split or removed.`;
      doubt = { refusal: wouldGuess(line, problem), isMisnumbered: claimed !== undefined };
    }
    yield record;
    id++;
  }
  if (doubt && (doubt.isMisnumbered || !seals.get(id - 1))) throw doubt.refusal;
}

function planRelayout(log: RecordFile, seals: ReadableSeals, options: RepairOptions): LogPlan {
  const sentences = [`Lay the lines of ${FILES.log} out again.`];
  const records: Records = () =>
    relayLog(log, seals, (record, isWhole) => {
      const { isKept, description } = judgeLastLine(record, isWhole, options);
      sentences.push(description);
      return isKept;
    });
  const found = survey(records(), seals);
  return { ...found, steps: [rewrite(log, sentences.join(" "), records)] };
}

export function planLog(view: View, seals: ReadableSeals, options: RepairOptions): LogPlan {
  const { files, fault } = view;
  const isMisaligned = fault?.misalignedFile === files.log;
  if (isMisaligned || fault?.kind === "renumbered") return planRelayout(files.log, seals, options);
  const tail = view.chores.tails.find(({ file }) => file === files.log);
  if (!tail) return { ...survey(files.log.allRecords(), seals), steps: [] };
  const record = tail.verdict === "torn" ? undefined : tail.record;
  // Every other line has its padding, so a bare one that differs from its seal has been cut.
  const isCut = seals.get(tail.position) !== undefined && !options.acceptChanges;
  const dropTail = options.dropTail ?? isCut;
  const { isKept, description } = judgeLastLine(record, tail.verdict === "whole", { dropTail });
  const mend = (): Promise<void> => (isKept ? completeTail(tail) : setTailAside(files.dir, tail));
  function* records(): Generator<Buffer> {
    yield* files.log.allRecords();
    if (isKept && record) yield record;
  }
  return { ...survey(records(), seals), steps: [changing(files.log, description, mend)] };
}
