// Decides whether the mirror may write to a Doc, and what it must save first.
import { randomBytes } from "node:crypto";
import type { MirrorState } from "../../../schema/mirror.js";
import type { View } from "../store/view.js";
import type { Doc, DocTab, Paragraph } from "./doc.js";
import { bodyOf, checksumOf, HEADING, isOwnLine, markIn, openingOf } from "./lines.js";
import { MirrorFailure } from "./problems.js";

/** With the claim and the record of what is sent that a write of `lines` would need. */
interface Comparison extends Required<Pick<MirrorState, "claim" | "sent">> {
  tab: DocTab;
  /** What the tab should hold. */
  lines: string[];
  /** What the tab holds that the log does not. */
  foreign: Paragraph[];
  /** Why the Doc needs `--take-over`, if it does. */
  objection?: MirrorFailure;
}

const TITLE_CHARACTERS = 80;

function markOf(tab: DocTab): string | undefined {
  return tab.paragraphs.map(({ text }) => markIn(text)).find(Boolean);
}

function isBlank({ text, isPlain }: Paragraph): boolean {
  return isPlain && text.trim() === "";
}

/**
 * How many memories this log has sent, and still holds unchanged. Among those, a line that differs
 * from the log's was edited in the Doc. Beyond them, it may be a memory that the log has lost.
 */
function sentFromThisLog({ sent, claim }: MirrorState, view: View, mark?: string): number {
  if (!sent || sent.count > view.count || (mark && mark !== claim?.mark)) return 0;
  return checksumOf(view, sent.first, sent.count) === sent.checksum ? sent.count : 0;
}

/** A damaged record's line is not counted: it is saved, and the other memories go on. */
function lostMemories(foreign: Paragraph[], sent: number, view: View): MirrorFailure | undefined {
  const damaged = new Set(view.damaged);
  const ids = foreign
    .filter(({ text }) => !isOwnLine(text, view))
    .flatMap(({ text }) => openingOf(text)?.id ?? [])
    .filter((id) => id >= sent && !damaged.has(id));
  if (ids.length === 0) return undefined;
  return new MirrorFailure("docAhead", `It had ${ids.length}, such as #${ids[0]}.`);
}

/** `view` must be newer than `doc`, or a note that another process mirrored would look lost. */
export function compareWithLog(doc: Doc, view: View, state: MirrorState): Comparison {
  // A faulty log may be short or shifted, and the Doc would then lose good lines.
  view.requireSound();
  const claimed = doc.tabs.find(({ id }) => id === state.claim?.tabId);
  const tab = claimed ?? doc.tabs.find(markOf) ?? doc.tabs[0];
  const mark = markOf(tab);
  const { body, first } = bodyOf(view);
  const current = new Set(body);
  const isKnown = ({ text, isPlain }: Paragraph): boolean =>
    isPlain && (current.has(text) || isOwnLine(text, view));
  const foreign = tab.paragraphs.filter((one) => !isBlank(one) && !isKnown(one));
  const hasText = (one: DocTab): boolean =>
    one === tab ? foreign.length > 0 : !one.paragraphs.every(isBlank);

  let objection: MirrorFailure | undefined;
  if (!claimed && !mark && doc.tabs.some(hasText)) {
    const title = JSON.stringify(doc.title.slice(0, TITLE_CHARACTERS));
    objection = new MirrorFailure("notOwn", `Its title is ${title}.`);
  } else if (foreign.length > 0) {
    objection = lostMemories(foreign, sentFromThisLog(state, view, mark), view);
  }
  // A new mark tells any other log that was mirrored here that the Doc is no longer its own.
  const keptMark = objection ? undefined : (mark ?? state.claim?.mark);
  const claim = { tabId: tab.id, mark: keptMark ?? randomBytes(3).toString("hex") };
  const lines = [HEADING + claim.mark, ...body];
  const sent = { first, count: view.count, checksum: checksumOf(view, first, view.count) };
  return { tab, lines, claim, sent, foreign, objection };
}
