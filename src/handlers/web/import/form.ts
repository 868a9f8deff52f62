// The first step of an import, which is also where its problems are settled.
import {
  IMPORT_EXTENSIONS,
  IMPORT_LIMITS,
  type ImportChoices,
  LISTING_PROMPT,
} from "../../../../schema/import.js";
import type { ImportForm } from "../../../../schema/screens/import.js";
import type { Source } from "../../../runtime/import/source.js";
import { card, copyBox, fold, hint } from "../parts/boxes.js";
import { checkbox, field, form, menu } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import type { Screen } from "../requests/context.js";
import { markOf } from "./preview.js";

type Choice = keyof ImportChoices;

const MARKED_LINES = 50;

function linesOf(text: string): string[] {
  return text.match(/\S.*/g) ?? [];
}

/** A name says how to read a text. It stays while the file is mended, not for a list pasted over it. */
export function nameOf({ name, fileLines, text = "" }: ImportForm): string | undefined {
  const marks = new Set(fileLines.split(","));
  return !fileLines || linesOf(text).some((line) => marks.has(markOf(line))) ? name : undefined;
}

/** Each choice's label, and its options if it is a menu. */
// biome-ignore format: one row to a line
const CONTROLS: Record<Choice, [string, Record<string, string>?]> = {
  split: ["Cut long texts at sentence ends"],
  allowOlder: ["Add lines that are older than my newest memory"],
  dateOrder: ["Dates in figures are written", { dmy: "Day, month, year", mdy: "Month, day, year", ymd: "Year, month, day" }],
  markers: ["Markers in a file without ids", { keep: "Keep: no line was moved", drop: "Leave corrections out" }],
  format: ["Read it as", { txt: "Text", md: "Markdown", csv: "CSV", json: "JSON" }],
  template: ["Build each memory from columns"],
};

function control(name: Choice, sent: ImportForm): Markup {
  const [label, options] = CONTROLS[name];
  if (options)
    return menu(name, label, [["", "Not chosen"], ...Object.entries(options)], String(sent[name]));
  if (name !== "template") return checkbox(name, label, !!sent[name]);
  return field(
    label,
    html`<input name="template" value="${sent.template}" placeholder="{Client} paid {Amount}">`,
  );
}

/** `needed` are the choices that would settle the trouble. They stand in the open. */
export function startPage(
  sent: ImportForm,
  source?: Source,
  trouble?: Markup,
  needed: unknown[] = [],
): Screen {
  const controls = (isOpen: boolean): Markup[] =>
    (Object.keys(CONTROLS) as Choice[])
      .filter((choice) => (needed.includes(choice) || !!sent[choice]) === isOpen)
      .map((choice) => control(choice, sent));
  const { name, content = sent.text ?? "" } = source ?? {};
  const fields = html`${controls(true)}
<label for="import-text">${name ? html`The text of <bdi>${name}</bdi>` : "Paste a list"}</label>
<textarea id="import-text" name="text" rows="8" dir="auto" spellcheck="false">
${content}</textarea>
${field("Or choose a file", html`<input type="file" name="file" accept="${Object.values(IMPORT_EXTENSIONS).flat().join()}">`)}
${hint(`Text, Markdown, CSV or JSON, of up to ${IMPORT_LIMITS.pageBytes / 1024} KiB.`)}
${fold("Options", controls(false))}
<button class="primary">Show the lines</button>`;
  const fileLines = name && linesOf(content).slice(0, MARKED_LINES).map(markOf).join();
  const carried = { offered: sent.offered, ticked: sent.ticked, name, fileLines };
  const prompt = html`<p>Send this in a new chat, and paste the whole answer above.</p>${copyBox(LISTING_PROMPT)}`;
  return {
    tab: "memories",
    title: "Import",
    status: trouble && 400,
    lead: "Bring over what Claude, ChatGPT or a spreadsheet already knows. You see every line before it is saved.",
    body: html`${trouble}${form("previewImport", carried, fields, { style: "card", hasUpload: true })}
${card(fold("Ask Claude or ChatGPT for the list", prompt))}`,
  };
}
