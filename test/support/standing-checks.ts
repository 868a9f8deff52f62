// Holds what the tools say against the model of standing.
import { expect } from "vitest";
import { type Call, nextCallOf } from "./assistant.js";
import type { Standing } from "./standing-model.js";

const MARKS = /( \([^()]*\))+$/;
const idOf = (line: string) => Number(/#(\d+)/.exec(line)?.[1]);
const byId = (one, other) => one.id - other.id;

/** The memories that a text shows after this prefix, with their marks in the model's order. */
function shown(text: string, prefix = "") {
  return text
    .split("\n")
    .filter((line) => line.startsWith(prefix) && /^#\d+ /.test(line.slice(prefix.length)))
    .map((line) => line.slice(prefix.length))
    .map((line) =>
      line.replace(MARKS, (marks) =>
        marks
          .split(/(?= \()/)
          .sort()
          .join(""),
      ),
    );
}

async function allPages(call: Call, tool: string, first = {}) {
  const pages: string[] = [];
  for (let given = first; given; ) {
    const page = await call(tool, given);
    expect(page.isError, page.text).toBe(false);
    expect(Buffer.byteLength(page.text)).toBeLessThanOrEqual(20_000);
    given = nextCallOf(page)?.given;
    if (given) expect(Buffer.byteLength(page.text)).toBeGreaterThan(18_000);
    pages.push(page.text);
  }
  return pages.join("\n");
}

/** Checks the pins, the dates and the count left out. Gives the `+` group and its runner-up. */
export function checkHead(text: string, model: Standing) {
  const { current, lineOf, dueRank, isPast, isPinned } = model;
  const entries = (prefix: string) => shown(text, prefix).map((line) => model.log[idOf(line)]);
  for (const prefix of ["", "* ", "! ", "+ "]) {
    expect(shown(text, prefix)).toEqual(entries(prefix).map(lineOf));
  }
  const pins = current.filter(isPinned).slice(-32);
  expect(shown(text, "* ")).toEqual(pins.map(lineOf));

  const unpinned = current.filter((entry) => !pins.includes(entry));
  const due = entries("! ");
  const nearest = (ranks: number[]) => ranks.sort((one, other) => one - other).slice(0, 20);
  expect(unpinned).toEqual(expect.arrayContaining(due));
  expect(nearest(due.map(dueRank)), text).toEqual(
    nearest(unpinned.map(dueRank).filter(Number.isFinite)),
  );

  const elsewhere = [...due, ...entries("")];
  const rest = unpinned.filter((entry) => !elsewhere.includes(entry)).reverse();
  const byNeed = [...rest.filter((entry) => !isPast(entry)), ...rest.filter(isPast)];
  const others = shown(text, "+ ");
  expect(others).toEqual(byNeed.slice(0, others.length).sort(byId).map(lineOf));
  const leftOut = byNeed.slice(others.length).map(lineOf);
  if (current.length > 0)
    expect(text).toMatch(
      leftOut.length === 0
        ? /^Every current memory is given/m
        : new RegExp(`^${leftOut.length} .*apocrypha_list`, "m"),
    );
  return { others, leftOut };
}

export async function checkWake(call: Call, model: Standing) {
  const { others, leftOut } = checkHead(await allPages(call, "wake"), model);
  const bytesOf = (lines: string[]) =>
    Buffer.byteLength(lines.map((line) => `+ ${line}\n`).join(""));
  expect(bytesOf(others)).toBeLessThanOrEqual(12_000);
  if (leftOut.length > 0) expect(bytesOf([...others, leftOut[0]])).toBeGreaterThan(12_000);
  return leftOut.length;
}

export async function checkList(call: Call, model: Standing, given) {
  const { topic, past, since = "" } = given;
  const expected = model.current
    .filter((entry) => (past || !model.isPast(entry)) && model.dayOf(entry) >= since)
    .filter((entry) => !topic || model.topicOf(entry) === topic);
  const text = await allPages(call, "list", given);
  const [opening, ...parts] = text.split(/^(\w+|No topic):$/m);
  const listed = {};
  for (let at = 0; at < parts.length; at += 2) {
    const name = parts[at].toLowerCase().replace("no topic", "none");
    listed[name] = [...(listed[name] ?? []), ...shown(parts[at + 1])];
  }
  const wanted = {};
  for (const entry of expected) (wanted[model.topicOf(entry)] ??= []).push(model.lineOf(entry));
  expect(listed, JSON.stringify(given)).toEqual(wanted);
  expect(opening).toMatch(new RegExp(`^(${expected.length || "0|No"}) `, "m"));
}

/** `word` stands in this memory, in its restatements and in no other. */
export async function checkFact(call: Call, model: Standing, entry, word: string) {
  const history = await call("zoom", { range: String(entry.id) });
  expect(shown(history.text)).toEqual(model.history(entry).map(model.lineOf));

  const found = shown((await call("search", { query: word, limit: 50 })).text);
  expect(found).toEqual(found.map((line) => model.lineOf(model.log[idOf(line)])));
  if (model.withdrawn.has(entry)) return expect(found).toEqual([]);
  const versions = model.current.includes(entry) ? [entry] : model.currentVersions(entry);
  expect(found, `search for ${word}`).toEqual(expect.arrayContaining(versions.map(model.lineOf)));
}
