import { stemOf } from "../text/english.js";
import { isSpelt } from "../text/words.js";
import { Chains, NONE } from "./chains.js";

/** Room for words of this length on average. */
const LETTERS_PER_WORD = 10;
/** Kana, Han, Hangul and the halves of an emoji lie above this. */
const FIRST_SYLLABLE = 0x3000;
const FIRST_PAIR_KEY = FIRST_SYLLABLE * 2 ** 16;

function hashOf(word: string): number {
  let hash = 0;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x1000193);
  return hash;
}

/** Pairs of syllables come in millions, so each is its own key and takes no room here. */
function pairKey(word: string): number | undefined {
  if (word.length !== 2 || word.charCodeAt(0) < FIRST_SYLLABLE) return undefined;
  return word.charCodeAt(0) * 2 ** 16 + word.charCodeAt(1);
}

/** A bit for each letter that the word holds. Some letters share one. */
function lettersOf(word: string): number {
  let letters = 0;
  for (let at = 0; at < word.length; at++) letters |= 1 << word.charCodeAt(at);
  return letters;
}

function hasAtMostTwo(bits: number): boolean {
  const rest = bits & (bits - 1);
  return (rest & (rest - 1)) === 0;
}

/** Gives each distinct word a 32-bit key. It holds no string, as a Map of them takes thrice the room. */
export class Lexicon {
  private size = 0;
  private readonly text: Uint16Array;
  private readonly starts: Uint32Array;
  private readonly families: Uint32Array;
  private readonly letters: Int32Array;
  private readonly byWord: Chains;
  private readonly byStem: Chains;

  constructor(private readonly capacity: number) {
    this.text = new Uint16Array(capacity * LETTERS_PER_WORD);
    this.starts = new Uint32Array(capacity + 1);
    this.families = new Uint32Array(capacity);
    this.letters = new Int32Array(capacity);
    this.byWord = new Chains(capacity);
    this.byStem = new Chains(capacity);
  }

  clear(): this {
    this.letters.fill(0, 0, this.size);
    this.size = 0;
    this.byWord.clear();
    this.byStem.clear();
    return this;
  }

  hasRoomFor(words: string[]): boolean {
    const end = words.reduce((sum, word) => sum + word.length, this.startOf(this.size));
    return this.size + words.length <= this.capacity && end <= this.text.length;
  }

  /** `NONE` for an unknown word. A pair of syllables always has a key, held or not. */
  keyOf(word: string): number {
    const pair = pairKey(word);
    if (pair !== undefined) return pair;
    let key = this.byWord.newest(hashOf(word));
    while (key !== NONE && !this.spells(key, word)) key = this.byWord.before(key);
    return key;
  }

  learn(word: string): number {
    const known = this.keyOf(word);
    if (known !== NONE) return known;
    const key = this.size++;
    const start = this.startOf(key);
    for (let at = 0; at < word.length; at++) this.text[start + at] = word.charCodeAt(at);
    this.starts[key + 1] = start + word.length;
    this.byWord.add(hashOf(word), key);
    this.families[key] = key;
    if (isSpelt(word)) {
      this.letters[key] = lettersOf(word);
      this.families[key] = this.inflections(word).at(-1) ?? key;
      this.byStem.add(hashOf(stemOf(word)), key);
    }
    return key;
  }

  wordOf(key: number): string {
    if (key >= FIRST_PAIR_KEY) return String.fromCharCode(key >>> 16, key & 0xffff);
    let word = "";
    for (let at = this.startOf(key); at < this.startOf(key + 1); at++) {
      word += String.fromCharCode(this.text[at] ?? 0);
    }
    return word;
  }

  /** One key for all the words of a stem. */
  familyOf(key: number): number {
    return key >= FIRST_PAIR_KEY ? key : (this.families[key] ?? key);
  }

  /** The keys of the words that equal this one or share its stem, the oldest last. */
  inflections(word: string): number[] {
    if (!isSpelt(word) || pairKey(word)) return [this.keyOf(word)].filter((key) => key !== NONE);
    const stem = stemOf(word);
    const keys: number[] = [];
    for (let key = this.byStem.newest(hashOf(stem)); key !== NONE; key = this.byStem.before(key)) {
      if (stemOf(this.wordOf(key)) === stem) keys.push(key);
    }
    return keys;
  }

  /** Spelt words that may begin with `head` or hold `whole`. Letters are quicker to test than words. */
  mayHold(head: string, whole: string): string[] {
    const [few, all, initial] = [lettersOf(head), lettersOf(whole), head.charCodeAt(0)];
    const { letters, size } = this;
    const words: string[] = [];
    for (let key = 0; key < size; key++) {
      const held = letters[key] ?? 0;
      if ((held & few) !== few) continue;
      if ((held & all) === all || this.text[this.startOf(key)] === initial) {
        words.push(this.wordOf(key));
      }
    }
    return words;
  }

  /** Spelt words that may lie within two edits of this one. */
  mayBeNear(word: string): string[] {
    const own = lettersOf(word);
    const { letters, size } = this;
    const words: string[] = [];
    for (let key = 0; key < size; key++) {
      const held = letters[key] ?? 0;
      if (held === 0 || !hasAtMostTwo(held & ~own) || !hasAtMostTwo(own & ~held)) continue;
      const length = this.startOf(key + 1) - this.startOf(key);
      if (Math.abs(length - word.length) <= 2) words.push(this.wordOf(key));
    }
    return words;
  }

  private startOf(key: number): number {
    return this.starts[key] ?? 0;
  }

  private spells(key: number, word: string): boolean {
    const start = this.startOf(key);
    if (this.startOf(key + 1) - start !== word.length) return false;
    for (let at = 0; at < word.length; at++) {
      if (this.text[start + at] !== word.charCodeAt(at)) return false;
    }
    return true;
  }
}
