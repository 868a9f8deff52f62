/** A word, and where in the folded text it stands. Tokens of one span are spellings of one thing. */
export interface Token {
  word: string;
  start: number;
  end: number;
}

export function tokenAt(word: string, start: number, length: number): Token {
  return { word, start, end: start + length };
}
