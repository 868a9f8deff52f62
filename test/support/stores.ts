// Builds and reads store files with none of the product's code.
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export function fixture(name: string) {
  return fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
}

export function makeFolder() {
  return fs.mkdtempSync(join(tmpdir(), "apocrypha-"));
}

export function removeFolder(dir: string) {
  fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
}

/** An empty folder that lasts as long as the running test. */
export function tempFolder() {
  const dir = makeFolder();
  onTestFinished(() => removeFolder(dir));
  return dir;
}

export function copyOfFixture(name: string, dir = tempFolder()) {
  fs.cpSync(fixture(name), dir, { recursive: true });
  return dir;
}

export function padded(line: string, width: number) {
  return `${line}${" ".repeat(width - 1 - Buffer.byteLength(line))}\n`;
}

export type Draft = string | { date: string; text: string };

export function logRecord(id: number, draft: Draft) {
  const { date, text } = typeof draft === "string" ? { date: "2026-01-05", text: draft } : draft;
  return padded(`#${id} ${date} ${text}`, 320);
}

export function facts(count: number) {
  return Array.from({ length: count }, (_, id) => `Fact number ${id}.`);
}

/** Appends to the log as another program would. */
export function appendLog(dir: string, drafts: Draft[]) {
  const path = join(dir, "LOG.txt");
  const first = fs.existsSync(path) ? fs.statSync(path).size / 320 : 0;
  fs.appendFileSync(path, drafts.map((draft, index) => logRecord(first + index, draft)).join(""));
}

/** Writes a summary for every block of the first `count` memories. */
export function writeTree(dir: string, count: number, text = (range: string) => `About ${range}.`) {
  fs.mkdirSync(join(dir, "TREE"), { recursive: true });
  for (let size = 2; size <= count; size *= 2) {
    const records = Array.from({ length: Math.floor(count / size) }, (_, index) =>
      padded(text(`${index * size}-${(index + 1) * size - 1}`), 288),
    );
    fs.writeFileSync(join(dir, "TREE", String(size)), records.join(""));
  }
}

/** A store with these memories and, unless told otherwise, nothing pending. */
export function storeWith(drafts: Draft[], { settled = true } = {}) {
  const dir = tempFolder();
  appendLog(dir, drafts);
  if (settled) writeTree(dir, drafts.length);
  return dir;
}

export function linesOf(dir: string, name = "LOG.txt") {
  const lines = fs.readFileSync(join(dir, name), "utf8").split("\n").slice(0, -1);
  return lines.map((line) => line.trimEnd());
}

/** The log and the tree, by file name, byte for byte. */
export function snapshotOf(dir: string) {
  const tree = fs.existsSync(join(dir, "TREE")) ? fs.readdirSync(join(dir, "TREE")) : [];
  const names = ["LOG.txt", ...tree.map((size) => `TREE/${size}`)];
  return Object.fromEntries(
    names
      .filter((name) => fs.existsSync(join(dir, name)))
      .map((name) => [name, fs.readFileSync(join(dir, name), "latin1")]),
  );
}
