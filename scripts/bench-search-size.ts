// What the search index costs a real server, on full-length memories in several scripts.
import { LIMITS } from "../schema/limits.js";
import { appendLog } from "../test/support/stores.js";
import { interleave, ms, peakMegabytes, succeed, timed } from "./bench/measure.js";
import { cleanUp, scratch, serve } from "./bench/subjects.js";

const TEXT_BYTES = LIMITS.textBytes;
const WRITTEN_AT_ONCE = 10_000;
const ROUNDS = 15;

let seed = 1;
function random(): number {
  seed = (seed * 48_271) % 0x7fffffff;
  return seed / 0x7fffffff;
}

/** Low numbers are common and high ones rare, as words are (Zipf's law). */
function zipf(size: number): number {
  return Math.floor(size ** random());
}

/** The `index`th word of an invented language whose letters start at code point `first`. */
function spell(index: number, first: number, letters: number): string {
  let rest = index * 2_654_435_761;
  let word = "";
  while (word.length < 3 + (index % 5)) {
    word += String.fromCharCode(first + (rest % letters));
    rest = Math.floor(rest / letters);
  }
  return word;
}

const WORDS: Record<string, () => string> = {
  Latin: () => `${spell(zipf(100_000), 0x61, 26)} `,
  Cyrillic: () => `${spell(zipf(300_000), 0x430, 32)} `,
  Korean: () => `${String.fromCodePoint(0xac00 + zipf(2_000), 0xac00 + zipf(2_000))}는 `,
  Chinese: () => String.fromCodePoint(0x4e00 + zipf(6_000), 0x4e00 + zipf(6_000)),
  "Latin, hardly a word twice": () => `${spell(5 * Math.floor(random() * 5e5) + 4, 0x61, 26)} `,
};

function textOf(word: () => string): string {
  const words: string[] = [];
  for (let bytes = 0; bytes < TEXT_BYTES; bytes += Buffer.byteLength(words.at(-1) ?? "")) {
    words.push(word());
  }
  return words.slice(0, -1).join("").trim();
}

async function measure(word: () => string, count: number): Promise<(string | number)[]> {
  const dir = scratch();
  for (let first = 0; first < count; first += WRITTEN_AT_ONCE) {
    const length = Math.min(WRITTEN_AT_ONCE, count - first);
    appendLog(
      dir,
      Array.from({ length }, () => textOf(word)),
    );
  }
  const { call, pid } = await serve(dir);
  const wording = (): string => Array.from({ length: 4 }, word).join("");
  const search = (): Promise<string> =>
    succeed(call, "search", { query: wording(), also: Array.from({ length: 5 }, wording) });
  const firstSearch = await timed(search);
  const [median = 0] = await interleave(ROUNDS, [search]);
  const covered = /Only the newest (\d+)/.exec(await search())?.[1] ?? count;
  const longest = (): string =>
    Array.from({ length: 500 }, word).join("").slice(0, LIMITS.queryCharacters);
  await succeed(call, "search", { query: longest(), also: Array.from({ length: 5 }, longest) });
  const peak = peakMegabytes(pid);
  await cleanUp();
  return [covered, ms(firstSearch), ms(median), `${peak} MB`];
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [20_000, 150_000];
console.log("Script | Memories | Covered | First search | With five wordings | Peak resident");
try {
  for (const count of sizes) {
    for (const [script, word] of Object.entries(WORDS)) {
      console.log([script, count, ...(await measure(word, count))].join(" | "));
    }
  }
} finally {
  await cleanUp();
}
