import { TRANSFER_LIMITS } from "../../../../schema/transfer.js";
import { leadingDate, leadingTime } from "./date-spellings.js";
import { type Findings, filledLines, type RawRow } from "./rows.js";

/** An id as in LOG.txt, a bullet or a bracket. It counts only if a date follows. */
const BEFORE_DATE = /^(?:#(\d+)\s+|[-*•]\s+)?([[(])?/;
const SEPARATOR = /^(?:[.:,;|]|\s+[\p{Pd}:|](?=\s))/u;
const SENTENCE_END = /[.!?。]$/;

/** The text is everything after the date, untouched. */
function splitLine(line: number, whole: string): RawRow {
  const [before = "", id = "", bracket] = BEFORE_DATE.exec(whole) ?? [];
  const date = leadingDate(whole.slice(before.length));
  const text = whole.slice(before.length + date.length);
  const time = leadingTime(text);
  if (date && bracket && /^[\])]/.test(text.slice(time.length))) {
    return { line, id, date, text: text.slice(time.length + 1) };
  }
  const isDated = date && !bracket && (time || /^($|[\s.:,;|])/.test(text));
  return isDated ? { line, id, date, text } : { line, id: "", date: "", text: whole };
}

function withoutLead(text: string): string {
  return text.slice(leadingTime(text).length).replace(SEPARATOR, "");
}

/** In the form that export writes, a time or a dash that only some lines have is their text. */
function dropLeads(rows: RawRow[]): void {
  const dated = rows.filter(({ date }) => date);
  const isExportForm =
    dated.every(({ date, text }) => /^\d{4}-\d\d-\d\d$/.test(date) && text.startsWith(" ")) &&
    dated.some(({ id, text }) => id || withoutLead(text) === text);
  if (isExportForm) return;
  for (const row of dated) row.text = withoutLead(row.text);
}

/** Undated lines at the top are a title if they are no sentences and every other line has a date. */
function countTitleLines(rows: RawRow[]): number {
  const first = rows.findIndex(({ date }) => date);
  const isTitle =
    first > 0 &&
    first <= TRANSFER_LIMITS.titleRows &&
    rows.every(({ date, text }, index) => (index < first ? !SENTENCE_END.test(text) : date));
  return isTitle ? first : 0;
}

export function readTxt(content: string, findings: Findings): RawRow[] {
  const rows = Array.from(filledLines(content), ({ line, text }) => splitLine(line, text));
  dropLeads(rows);
  for (const { line } of rows.splice(0, countTitleLines(rows))) {
    findings.warn(line, "left out as a title; give it a date if it is a memory");
  }
  return rows;
}
