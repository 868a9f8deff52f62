// Tells a thing that happened again from a fact that changed. Both look like an earlier note.
import { timesOf } from "./text/dates.js";
import { fold } from "./text/fold.js";

const IRREGULAR_DEEDS =
  `paid spent bought sold sent lent withdrew met went ran ate read got had took
  gave taught drove flew swam slept saw won wrote`.replace(/\s+/g, "|");
/** What follows tells it from a name ("Jared lives") and an adjective ("Registered address is"). */
const REGULAR_DEED = String.raw`[a-z]{2,}[a-df-z]ed(?!'s| [a-z]{3,}(?:s|ed) (?:in|at|to|for|with)\b|(?: \S+){0,3} (?:is|are|has)\b)`;
/** A verb in the past tense among the first words, neither denied nor passive. */
const PAST_VERB = new RegExp(
  String.raw`^(?:\S+ ){0,3}?(?<!\b(?:not|never|be|is|are|gets?) |n't )(${IRREGULAR_DEEDS}|${REGULAR_DEED})\b`,
);
/** These set how things stand, so the next one outdates the last. Other deeds stay done. */
const CHANGES = new Set(
  `moved raised lowered increased decreased reduced dropped changed switched updated corrected
  revised renewed extended postponed rescheduled scheduled booked decided planned started stopped
  signed accepted joined hired quoted offered estimated expected preferred fixed saved based employed
  married insured registered enrolled`.split(/\s+/),
);
/** Of other languages, only paying, buying and being paid are known. They are spelt as folded. */
const MONEY_DEED = new RegExp(
  String.raw`(?<![안못] ?|[没未]有?|\b(?:no|nao|nicht|pas) |не )(${`입금됐 입금되었 입금했 송금했 결제했
  납부했 받았 냈다 샀다 付了 买了 花了 收到 払った 払いました 買った 買いました заплатил купил получил
  pague compre\\b comprei gastei gekauft achete`.replace(/\s+/g, "|")})`,
);
const NUMBERED_PAPER =
  /\b(?:invoice|order|receipt|ticket|check|cheque) (?:no\.? ?|#)?([a-z-]*\d[\d-]*)/;
const REPORTED_YEAR = /(?<=^|\b(?:for|in|year) |\bfy ?)20\d\d(?![\d-])/g;
const QUARTER_OR_WEEK = /\b(?:q[1-4]|h[12]|week \d\d?)\b/g;
/** Around these, a month says when a fact holds, and does not name the month's own figure. */
const BEFORE_A_BOUND = /\b(?:as of|from|since|until|by|through|to|start\w*|end\w*|due)(?: in)? $/;
const AFTER_A_BOUND = /^ ?(?:부터|까지|기준|から|まで|起)/;
const ISO_DATE = /\d{4}-\d\d-\d\d/g;
const STATES_A_FACT = /\b(?:is|are|am|has|have|now)\b/;

/** The months, quarters, weeks or else years whose figures the text reports, as in "March income: 4,120". */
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
  if (!hasFigure) return [];
  return periods.length > 0 ? periods : (text.match(REPORTED_YEAR) ?? []);
}

function deedOf(text: string): string | undefined {
  const verb = (PAST_VERB.exec(text) ?? MONEY_DEED.exec(text))?.[1];
  return verb && !CHANGES.has(verb) ? verb : undefined;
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
  const [paper, earlierPaper] = [note, earlier].map((text) => NUMBERED_PAPER.exec(text)?.[1]);
  if (paper && earlierPaper) return paper !== earlierPaper;
  const deed = deedOf(note);
  return deed !== undefined && deed === deedOf(earlier);
}

export function statesAFact(text: string): boolean {
  return STATES_A_FACT.test(fold(text));
}
