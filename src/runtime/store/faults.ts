// Of several faults, the one that explains the others is named: a shifted log, then a shifted level,
// then seals or summaries that are ahead of the log or of another log, and last a doubtful tail.
import { FILES } from "../../../schema/files.js";
import { memoryCodec, sealCodec } from "../../generated/records.js";
import type { FileState, RecordFile } from "../disk/record-file.js";
import { Refusal } from "../errors.js";
import type { StoreFiles } from "./files.js";
import { checksumOf } from "./log/seals.js";
import type { Tail } from "./log/tails.js";
import type { LogIndex } from "./log-index.js";
import type { LevelState } from "./tree/level-state.js";

export const UTF_16 = /^(\xFF\xFE|\xFE\xFF)/;
const UNTOUCHED = "Nothing was written or cut.";
export const REPAIR = "Run `apocrypha repair`";

type FaultKind =
  "misaligned" | "renumbered" | "bareTail" | "tailAfterDamage" | "memoriesMissing" | "anotherLog";

/** Damage that only the owner can settle. Each kind stops writes, and some stop reads as well. */
export class Fault extends Refusal {
  constructor(
    readonly kind: FaultKind,
    readonly stops: "everything" | "summaries" | "writes",
    /** What is wrong, in whole sentences. */
    readonly problem: string,
    /** What the owner has to do. */
    readonly remedy = `${REPAIR}.`,
    readonly misalignedFile?: RecordFile,
  ) {
    super(`${problem} For the owner: ${remedy}`, "repair");
  }
}

/** Names what an editor did, from the bytes at the first record that is out of place. */
function causeOfShift(sample: string): string {
  if (sample.startsWith("\xEF\xBB\xBF")) return "it starts with a byte order mark (BOM)";
  if (UTF_16.test(sample)) return "it was saved as UTF-16, not UTF-8";
  if (sample.includes("\r")) return "it has CRLF line endings";
  if (/^[^\n]*[^ \n]\n/.test(sample)) return "the padding at the ends of its lines was stripped";
  return "a character was added or removed";
}

export function misaligned(file: RecordFile, firstUnsound: number): Fault {
  const cause = causeOfShift(file.read(firstUnsound, 2).toString("latin1"));
  const isLog = file.name === FILES.log;
  return new Fault(
    "misaligned",
    isLog ? "everything" : "summaries",
    `${file.name} is out of alignment${isLog ? ` from memory #${firstUnsound}` : ""}: ${cause}. ${UNTOUCHED}`,
    `${REPAIR}, which keeps a copy and lays the same lines out again.`,
    file,
  );
}

/** One or two changed memories are an edit. With this many at its end, it is another log. */
export const CHANGES_OF_ANOTHER_LOG = 3;

export const ANOTHER_LOG = new Fault(
  "anotherLog",
  "summaries",
  `${FILES.log} is not the log that was sealed here: its newest memories differ, so the summaries may be of other memories.`,
  "Put the right log back, or run `apocrypha repair --accept-changes` to keep this one.",
);

/** Only a readable seal counts: a seals file that merely grew must not block the store. */
function hasSealsPast({ seals }: StoreFiles, { bytes }: FileState, count: number): boolean {
  if (bytes === count * seals.width) return false;
  // Read by lines, since an editor may have reshaped this file too.
  const end = seals.readBytes(Math.max(0, bytes - 2 * seals.width), 2 * seals.width).toString();
  const last = end.split("\n").map((line) => sealCodec.parse(line.trim()));
  return [...last, seals.at(count)].some((seal) => seal && seal.id >= count);
}

/** Whether the last `count` of the first `end` memories are all sound, yet differ from their seals. */
function endsInChanges({ log, seals }: StoreFiles, end: number, count: number): boolean {
  if (end < count) return false;
  const sealed = seals.values(end - count, count);
  const changed = log.records(end - count, count).filter((record, offset) => {
    const seal = sealed[offset];
    return seal && memoryCodec.decode(record) && seal.checksum !== checksumOf(record);
  });
  return changed.length === count;
}

function renumbered(position: number, stops: Fault["stops"]): Fault {
  return new Fault(
    "renumbered",
    stops,
    `Ids in ${FILES.log} stop matching positions at memory #${position}, as when a whole line is removed or added. ${UNTOUCHED}`,
  );
}

function shiftedLog({ files, facts }: LogIndex, sealed: number, tail?: Tail): Fault | undefined {
  const { shift, damaged, lastRecord, count } = facts;
  const firstUnsound = damaged[0] ?? count;
  if (shift === "offGrid" || tail?.verdict === "edited") return misaligned(files.log, firstUnsound);
  if (shift) return renumbered(firstUnsound, "everything");
  // A mistyped last id and a deleted line before it look alike, unless the seals count the lines.
  const holdsNextId = memoryCodec.decode(lastRecord)?.id === count;
  return holdsNextId && sealed !== count ? renumbered(count - 1, "writes") : undefined;
}

function memoriesMissing({ files, state: { count, exists } }: LogIndex): Fault {
  const found = exists ? `holds only ${count}` : "is missing";
  // Summaries within the log still hold, unless it is another log and not just an older one.
  const stops = endsInChanges(files, count, 1) ? "summaries" : "writes";
  return new Fault(
    "memoriesMissing",
    count === 0 ? "everything" : stops,
    `Memories are missing: ${FILES.log} ${found}, but its seals or summaries show that there were more, and a new note would reuse their ids.`,
    "Put the newer log back, or run `apocrypha repair` to accept the shorter one.",
  );
}

const TAIL_AFTER_DAMAGE = new Fault(
  "tailAfterDamage",
  "writes",
  `${FILES.log} ends in part of a record and has damaged records before it, so this may be more than a torn write. ${UNTOUCHED}`,
);

function bareTail(id: number): Fault {
  return new Fault(
    "bareTail",
    "writes",
    `The last line of ${FILES.log} (#${id}) has no padding, so it may be whole or cut short. ${UNTOUCHED}`,
    `${REPAIR}, which shows the line.`,
  );
}

export function findFault(
  log: LogIndex,
  tail: Tail | undefined,
  seals: FileState,
  levels: LevelState[],
): Fault | undefined {
  const { files, facts } = log;
  const { count } = log.state;
  const shift = shiftedLog(log, seals.count, tail);
  if (shift) return shift;
  const shifted = levels.find(({ isShifted }) => isShifted);
  if (shifted) return misaligned(shifted.level.summaries, 0);
  const mayBeWhole = tail?.verdict === "whole" || tail?.verdict === "bare";
  const isAhead =
    levels.some(({ level, state }) => state.count * level.size > count + Number(mayBeWhole)) ||
    hasSealsPast(files, seals, count + Number(tail?.verdict === "whole"));
  if (isAhead) return memoriesMissing(log);
  const sealed = Math.min(facts.count, seals.count);
  facts.matchesSeals ||= !endsInChanges(files, sealed, CHANGES_OF_ANOTHER_LOG);
  if (!facts.matchesSeals) return ANOTHER_LOG;
  if (tail && facts.damaged.length > 0) return TAIL_AFTER_DAMAGE;
  return tail?.verdict === "bare" ? bareTail(count) : undefined;
}
