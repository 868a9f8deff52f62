export interface Query {
  text: string;
  /** Other wordings of the same question. */
  also?: string[];
  since?: string;
  until?: string;
}

export function isInPeriod(date: string, { since, until }: Query): boolean {
  return (!since || date >= since) && (!until || date.slice(0, until.length) <= until);
}
