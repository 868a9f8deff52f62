// Tells a thing that happened again from a fact that changed. Both look like an earlier note.
import { timesOf } from "./text/dates.js";
import { fold } from "./text/fold.js";

/** Done once, these stay done. Verbs of change, such as "moved" and "raised", are left off. */
const DEED = new RegExp(
  String.raw`^(?:\S+ ){0,3}?(?<!\b(?:not|never|be|is|are|gets?) |n't )(${`paid spent bought sent
  received invoiced billed earned deposited withdrew transferred donated ordered delivered shipped
  filed visited attended met called went ran walked ate watched read`.replace(/\s+/g, "|")})\b`,
);
const QUARTER_OR_WEEK = /\b(?:q[1-4]|h[12]|week \d\d?)\b/g;
/** Around these, a month says when a fact holds, and does not name the month's own figure. */
const BEFORE_A_BOUND = /\b(?:as of|from|since|until|by|through|to|start\w*|end\w*|due)(?: in)? $/;
const AFTER_A_BOUND = /^ ?(?:부터|까지|기준|から|まで|起)/;
const ISO_DATE = /\d{4}-\d\d-\d\d/g;
const STATES_A_FACT = /\b(?:is|are|am|has|have|now)\b/;

/** The months, quarters and weeks whose figures the text reports, as in "March income: 4,120". */
function periodsOf(text: string): string[] {
  const times = timesOf(text);
  const months = times.filter(
    ({ kind, start, end }) =>
      kind === "month" &&
      !times.some((other) => other.kind === "day" && other.start === start) &&
      !BEFORE_A_BOUND.test(text.slice(0, start)) &&
      !AFTER_A_BOUND.test(text.slice(end)),
  );
  const periods = [...months.map(({ name }) => name), ...(text.match(QUARTER_OR_WEEK) ?? [])];
  const hasFigure = [...text.replace(QUARTER_OR_WEEK, "  ").matchAll(/\d+/g)].some(
    ({ index }) => !times.some(({ start, end }) => index >= start && index < end),
  );
  return hasFigure ? periods : [];
}

function shares(one: string[], other: string[]): boolean {
  return one.some((item) => other.includes(item));
}

/** Whether the two report different occasions, so that neither outdates the other. */
export function isOtherOccasion(noteText: string, earlierText: string): boolean {
  const [note, earlier] = [fold(noteText), fold(earlierText)];
  const [periods, earlierPeriods] = [periodsOf(note), periodsOf(earlier)];
  if (periods.length > 0 && earlierPeriods.length > 0) return !shares(periods, earlierPeriods);
  if (shares(note.match(ISO_DATE) ?? [], earlier.match(ISO_DATE) ?? [])) return false;
  const [deed, earlierDeed] = [note, earlier].map((text) => DEED.exec(text)?.[1]);
  return deed !== undefined && deed === earlierDeed;
}

export function statesAFact(text: string): boolean {
  return STATES_A_FACT.test(fold(text));
}
