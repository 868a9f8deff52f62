import { TRANSFER_LIMITS } from "../../../../schema/transfer.js";
import { leadingDate, leadingTime } from "./date-spellings.js";
import { andOthers, type Findings, filledLines, type RawRow } from "./rows.js";

/** An id as in LOG.txt, a bullet or a bracket. It counts only if a date follows. */
const BEFORE_DATE = /^(?:#(\d+)\s+|[-*•]\s+)?([[(])?/;
const SEPARATOR = /^(?:[\])]:?|[.:,;|]|\s+[\p{Pd}:|](?=\s))/u;
const NEARLY_A_DATE = /^(?:19|20)\d\d[/.-]\d+[/.-]\d\S*/;
const NO_TITLE = /[.!?。]$|[^\P{Cc}\t]/u;

/** The text is everything after the date, untouched. */
function splitLine(line: number, whole: string): RawRow {
  const [before = "", id = "", bracket] = BEFORE_DATE.exec(whole) ?? [];
  const date = leadingDate(whole.slice(before.length));
  const text = whole.slice(before.length + date.length);
  const after = text.slice(leadingTime(text).length);
  if (date && (bracket ? /^[\])]/ : /^($|[\s.:,;|])/).test(after)) return { line, id, date, text };
  // A mistyped date must be reported, and not become a text with today's date.
  const [mistyped = ""] = NEARLY_A_DATE.exec(whole) ?? [];
  return { line, id: "", date: mistyped, text: whole };
}

function withoutLead(text: string): string {
  return text.slice(leadingTime(text).length).replace(SEPARATOR, "");
}

/** In the form that export writes, a time or a dash that only some lines have is their text. */
function dropLeads(rows: RawRow[], findings: Findings): void {
  const dated = rows.filter(({ date }) => date);
  const led = dated.filter(({ text }) => withoutLead(text) !== text);
  const couldBeExport = dated.every(
    ({ date, text }) => /^\d{4}-\d\d-\d\d$/.test(date) && text.startsWith(" "),
  );
  const isExport = couldBeExport && (led.length < dated.length || dated.some(({ id }) => id));
  for (const row of led) {
    const [whole, bare] = [row.text, withoutLead(row.text)];
    [row.text, row.otherText] = isExport ? [whole, bare] : [bare, whole];
  }
  if (led[0] && couldBeExport && !isExport) {
    findings.warn(led[0].line, `the time or dash after the date is left out${andOthers(led)}`);
  }
}

/** Undated lines at the top are a title if they are no sentences and every other line has a date. */
function countTitleLines(rows: RawRow[]): number {
  const first = rows.findIndex(({ date }) => date);
  const isTitle =
    first > 0 &&
    first <= TRANSFER_LIMITS.titleRows &&
    rows.every(({ date, text }, index) => (index < first ? !NO_TITLE.test(text) : date));
  return isTitle ? first : 0;
}

export function readTxt(content: string, findings: Findings): RawRow[] {
  const rows = filledLines(content).map(({ line, text }) => splitLine(line, text));
  dropLeads(rows, findings);
  for (const { line } of rows.splice(0, countTitleLines(rows))) {
    findings.warn(line, "left out as a title; give it a date if it is a memory");
  }
  return rows;
}
