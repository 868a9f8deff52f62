import { FILES } from "../../../../schema/files.js";
import { memoryCodec } from "../../../generated/records.js";
import { checksumOf } from "../log/seals.js";
import { completeTail, setTailAside } from "../log/tails.js";
import type { View } from "../view.js";
import { pad } from "../../wire.js";
import { relayLog } from "./relayout.js";
import type { ReadableSeals } from "./readable-seals.js";
import { keepOriginal, type RepairOptions, recordsOf, rewrite, type Step } from "./steps.js";

export interface LogPlan {
  steps: Step[];
  /** The records that the log will hold once the steps are done. */
  records: () => Iterable<Buffer>;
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

/** The step's description is completed when `records` is first read, and reaches the last line. */
function planRelayout({ files }: View, seals: ReadableSeals, options: RepairOptions): LogPlan {
  const step = rewrite(`Lay the lines of ${FILES.log} out again.`, files.log, () => records());
  const { description } = step;
  const records = (): Iterable<Buffer> =>
    relayLog(files, seals, (line, record, id) => {
      const isSealed = record !== undefined && seals.get(id)?.checksum === checksumOf(record);
      const judged = judgeLastLine(record, line.isPadded || isSealed, options);
      step.description = `${description} ${judged.description}`;
      return judged.isKept;
    });
  return { steps: [step], records };
}

export function planLog(view: View, seals: ReadableSeals, options: RepairOptions): LogPlan {
  const { files, fault } = view;
  if (
    fault?.kind === "renumbered" ||
    (fault?.kind === "misaligned" && fault.stops === "everything")
  ) {
    return planRelayout(view, seals, options);
  }
  const tail = view.chores.tails.find(({ file }) => file === files.log);
  if (!tail) return { steps: [], records: () => recordsOf(files.log) };
  const record = tail.verdict === "torn" ? undefined : pad(tail.bytes, files.log.width);
  // Every other line has its padding, so a bare one that differs from its seal has been cut.
  const isCut = seals.get(tail.position) !== undefined && !options.acceptChanges;
  const dropTail = options.dropTail ?? isCut;
  const { isKept, description } = judgeLastLine(record, tail.verdict === "whole", { dropTail });
  const apply = async (): Promise<void> => {
    await keepOriginal(files, files.log);
    await (isKept ? completeTail(tail) : setTailAside(files.dir, tail));
  };
  return {
    steps: [{ description, apply }],
    *records() {
      yield* recordsOf(files.log);
      if (isKept && record) yield record;
    },
  };
}
