import { type Time, timesOf } from "./text/dates.js";
import { isEverydayWord } from "./text/english.js";
import type { Token } from "./text/token.js";
import { searchable, tokensOf } from "./text/words.js";

export interface Query {
  text: string;
  /** Other wordings of the same question. */
  also?: string[];
  since?: string;
  until?: string;
}

/** The words and times of a query, or of one of its other wordings. */
export interface Wording {
  tokens: Token[];
  times: Time[];
}

export function readWording(text: string, today?: string): Wording {
  // Nobody searches for the pronoun "it", so alone it is the acronym.
  const meant = isEverydayWord(text.trim().toLowerCase()) ? text.toUpperCase() : text;
  return { tokens: tokensOf(meant), times: timesOf(searchable(meant), today) };
}

export function tokensOutside(tokens: Token[], times: Time[]): Token[] {
  return tokens.filter(
    ({ start }) => !times.some((time) => start >= time.start && start < time.end),
  );
}

export function isInPeriod(date: string, { since, until }: Query): boolean {
  return (!since || date >= since) && (!until || date.slice(0, until.length) <= until);
}
