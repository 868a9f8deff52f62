import { stemOf } from "../text/english.js";
import { isSpelt } from "../text/words.js";

/** The key of a word that no memory holds. */
const NONE = -1;
/** Kana, Han, Hangul and the halves of an emoji lie above this. */
const FIRST_SYLLABLE = 0x3000;
const FIRST_PAIR_KEY = FIRST_SYLLABLE * 2 ** 16;

/** Pairs of syllables come in millions, so each is its own key and takes no room in the lexicon. */
function pairKey(word: string): number | undefined {
  if (word.length !== 2 || word.charCodeAt(0) < FIRST_SYLLABLE) return undefined;
  return word.charCodeAt(0) * 2 ** 16 + word.charCodeAt(1);
}

/** Gives each distinct word a 32-bit key, and groups the words of one stem into a family. */
export class Lexicon {
  /** The words that are spelt in letters. */
  readonly spelt: string[] = [];
  private readonly words: string[] = [];
  private readonly keys = new Map<string, number>();
  private readonly keysByStem = new Map<string, number[]>();
  private readonly families: number[] = [];

  get size(): number {
    return this.words.length;
  }

  keyOf(word: string): number {
    return pairKey(word) ?? this.keys.get(word) ?? NONE;
  }

  learn(given: string): number {
    const known = this.keyOf(given);
    if (known !== NONE) return known;
    // A copy, because a slice of a memory's text would keep the whole text alive.
    const word = structuredClone(given);
    const key = this.words.push(word) - 1;
    const family = this.inflections(word).concat(key);
    this.keys.set(word, key);
    this.families.push(family[0] ?? key);
    if (isSpelt(word)) {
      this.spelt.push(word);
      this.keysByStem.set(stemOf(word), family);
    }
    return key;
  }

  wordOf(key: number): string {
    if (key >= FIRST_PAIR_KEY) return String.fromCharCode(key >>> 16, key & 0xffff);
    return this.words[key] ?? "";
  }

  /** The key of the oldest word with the same stem. */
  familyOf(key: number): number {
    return key >= FIRST_PAIR_KEY ? key : (this.families[key] ?? key);
  }

  /** The keys of the words that equal this one or share its stem, oldest first. */
  inflections(word: string): number[] {
    return this.keysByStem.get(stemOf(word)) ?? [this.keyOf(word)].filter((key) => key !== NONE);
  }
}
