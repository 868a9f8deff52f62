import { type AST, RegExpParser } from "@eslint-community/regexpp";

export interface Pattern {
  source: string;
  flags: string;
  /** Every matching line holds one of these, in some letter case. Absent if none is known. */
  literals?: string[];
  /** Every line that holds one of the literals matches. */
  isJustLiterals: boolean;
}

/** Plain English words or numbers, alone or as alternatives. */
const JUST_WORDS = /^\w+(?:\|\w+)*$/;

/** Under flag `u`, only syntax characters may be escaped, while people escape any punctuation. */
function spellOutEscapes(source: string): string {
  return source.replace(/\\([^])/gu, (escape, character: string) =>
    /[\w^$\\.*+?()[\]{}|/]/.test(character) && character !== "_"
      ? escape
      : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

/** ASCII is searched for in either case; beyond it, only characters that have no case. */
function isSearchable(character: string): boolean {
  // A space would slow the search through each record's padding, and a newline would join records.
  if (character <= " ") return false;
  return character <= "\x7f" || !/[\p{Cased}\p{Changes_When_Casemapped}\p{Cs}]/u.test(character);
}

function shortestBytes(literals: string[]): number {
  return Math.min(...literals.map((literal) => Buffer.byteLength(literal)));
}

function requiredByAny(alternatives: AST.Alternative[]): string[] | undefined {
  const each = alternatives.map(({ elements }) => requiredByAll(elements));
  return each.every((literals) => literals !== undefined) ? each.flat() : undefined;
}

/** Of everything that a sequence requires, the choice that should match least often. */
function requiredByAll(elements: AST.Element[]): string[] | undefined {
  const choices: (string[] | undefined)[] = [];
  let run = "";
  for (const element of elements) {
    const character = element.type === "Character" ? String.fromCodePoint(element.value) : "";
    if (isSearchable(character)) {
      run += character;
      continue;
    }
    choices.push([run]);
    run = "";
    if (element.type === "Group" || element.type === "CapturingGroup") {
      choices.push(requiredByAny(element.alternatives));
    } else if (element.type === "Quantifier" && element.min > 0) {
      choices.push(requiredByAll([element.element]));
    }
  }
  return [...choices, [run]]
    .filter((choice) => choice !== undefined)
    .filter((choice) => !choice.includes(""))
    .sort((one, other) => shortestBytes(other) - shortestBytes(one))[0];
}

/** It only parses. Even a match against "" can take for ever, so running it is the worker's job. */
function patternOf(source: string, flags: string): Pattern {
  const { unicode } = new RegExp(source, flags);
  const parsed = new RegExpParser().parsePattern(source, 0, source.length, { unicode });
  const literals = requiredByAny(parsed.alternatives);
  return { source, flags, literals, isJustLiterals: JUST_WORDS.test(source) };
}

/** The pattern that matches just this text. */
export function plainPattern(given: string): Pattern {
  const source = given.normalize("NFC").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return patternOf(source, "iu");
}

/** `invalid` is the reason why it is no regular expression. */
export function compilePattern(given: string): Pattern | { invalid: string } {
  // A leading `.*` cannot change which lines match, and it makes every miss quadratic.
  const typed = given
    .normalize("NFC")
    .replace(/^\(\?i\)/, "")
    .replace(/^(\.\*\??)+(?![*+?{])/, "");
  try {
    // Flag `u` keeps an emoji whole inside a class.
    return patternOf(spellOutEscapes(typed), "iu");
  } catch {
    // Patterns that it refuses run without it.
  }
  try {
    return patternOf(typed, "i");
  } catch (error) {
    return { invalid: (error as Error).message.split(": ").at(-1) ?? "" };
  }
}
