import { FILES } from "../../../schema/files.js";
import type { RecordFile } from "../disk/record-file.js";
import { Refusal } from "../errors.js";

/** Damage that only the owner can settle. Each kind stops writes, and some stop reads as well. */
export interface Fault {
  kind:
    | "misaligned"
    | "renumbered"
    | "bareTail"
    | "tailAfterDamage"
    | "memoriesMissing"
    | "anotherLog";
  stops: "everything" | "summaries" | "writes";
  /** For a misaligned file, its name. */
  file?: string;
  /** What is wrong, in whole sentences. */
  problem: string;
  /** What the owner has to do. */
  remedy: string;
  /** The command of ours that the remedy names. */
  command: string;
  /** The problem and the remedy, for an assistant or a log. */
  message: string;
}

export class FaultRefusal extends Refusal {
  constructor(readonly fault: Fault) {
    super(fault.message, fault.command);
  }
}

function fault(kind: Fault["kind"], stops: Fault["stops"], problem: string, remedy: string): Fault {
  const message = `${problem} For the owner: ${remedy}`;
  return { kind, stops, problem, remedy, command: "repair", message };
}

export const UTF_16 = /^(\xFF\xFE|\xFE\xFF)/;
const UNTOUCHED = "Nothing was written or cut.";
const REPAIR = "Run `apocrypha repair`";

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
  const found = fault(
    "misaligned",
    isLog ? "everything" : "summaries",
    `${file.name} is out of alignment${isLog ? ` from memory #${firstUnsound}` : ""}: ${cause}. ${UNTOUCHED}`,
    `${REPAIR}, which keeps a copy and lays the same lines out again.`,
  );
  return { ...found, file: file.name };
}

export function renumbered(position: number, stops: Fault["stops"]): Fault {
  return fault(
    "renumbered",
    stops,
    `Ids in ${FILES.log} stop matching positions at memory #${position}, as when a whole line is removed or added. ${UNTOUCHED}`,
    `${REPAIR}.`,
  );
}

export function bareTail(id: number): Fault {
  return fault(
    "bareTail",
    "writes",
    `The last line of ${FILES.log} (#${id}) has no padding, so it may be whole or cut short. ${UNTOUCHED}`,
    `${REPAIR}, which shows the line.`,
  );
}

export function tailAfterDamage(): Fault {
  return fault(
    "tailAfterDamage",
    "writes",
    `${FILES.log} ends in part of a record and has damaged records before it, so this may be more than a torn write. ${UNTOUCHED}`,
    `${REPAIR}.`,
  );
}

export function memoriesMissing(count: number | undefined, stops: Fault["stops"]): Fault {
  const found = count === undefined ? "is missing" : `holds only ${count}`;
  return fault(
    "memoriesMissing",
    stops,
    `Memories are missing: ${FILES.log} ${found}, but its seals or summaries show that there were more, and a new note would reuse their ids.`,
    `Put the newer log back, or run \`apocrypha repair\` to accept the shorter one.`,
  );
}

export function anotherLog(): Fault {
  return fault(
    "anotherLog",
    "summaries",
    `${FILES.log} is not the log that was sealed here: its newest memories differ, so the summaries may be of other memories.`,
    `Put the right log back, or run \`apocrypha repair --accept-changes\` to keep this one.`,
  );
}
