// What is saved of a Doc before it is overwritten: what people typed, but nothing withdrawn.
import { hash } from "node:crypto";
import { saveAside } from "../disk/durable.js";
import { visible } from "../store/log/memory.js";
import type { View } from "../store/view.js";
import type { Doc, Paragraph } from "./doc.js";
import { escaped, isWithdrawnLine } from "./lines.js";

const BLANK = "(withdrawn)";
/** A shorter paragraph that a withdrawn text happens to hold is more likely the owner's own. */
const FRAGMENT_CHARACTERS = 8;

type Redact = (text: string) => string;
type Run = { textRun?: { content?: string } };

/** By hand, a line may have been copied, joined to another or broken in two. */
function redactor(view: View): Redact {
  const hidden = [...view.standings.withdrawn]
    .filter((id) => id < view.count)
    .flatMap((id) => view.originals(id, 1)[0]?.words || [])
    .flatMap((words) => [escaped(words), escaped(visible(words))]);
  return (text) => {
    const bare = text.trim().replace(/( \([^()]*\))+$/, "");
    const isFragment =
      bare.length >= FRAGMENT_CHARACTERS && hidden.some((words) => words.includes(bare));
    if (isFragment || isWithdrawnLine(text, view)) return BLANK;
    return hidden.reduce((rest, words) => rest.replaceAll(words, BLANK), text);
  };
}

/** Google splits a paragraph into runs anywhere, so they are judged together. */
function redactedJson(source: unknown, redact: Redact): string {
  return JSON.stringify(source, (key, value: unknown) => {
    if (key !== "elements" || !Array.isArray(value)) return value;
    const runs = value as Run[];
    const text = runs.map(({ textRun }) => textRun?.content ?? "").join("");
    const content = redact(text);
    if (content === text) return runs;
    return [{ textRun: { content } }, ...runs.filter(({ textRun }) => !textRun)];
  });
}

/** The files to save, by name. */
export function textsToSave(foreign: Paragraph[], doc: Doc, view: View): Map<string, string> {
  const files = new Map<string, string>();
  if (foreign.length === 0) return files;
  const redact = redactor(view);
  files.set("doc.txt", foreign.map(({ text }) => `${redact(text)}\n`).join(""));
  if (foreign.some(({ isPlain }) => !isPlain)) {
    files.set("doc.json", redactedJson(doc.source, redact));
  }
  return files;
}

/** Texts with `lastHash` were saved for a write that then failed, and are not saved again. */
export async function saveTexts(
  memoryDir: string,
  texts: Map<string, string>,
  lastHash: string | undefined,
): Promise<{ saved: string[]; savedHash: string }> {
  const savedHash = hash("sha256", [...texts.values()].join());
  const saved: string[] = [];
  for (const [name, text] of savedHash === lastHash ? [] : texts) {
    saved.push(await saveAside(memoryDir, name, [Buffer.from(text)]));
  }
  return { saved, savedHash };
}
