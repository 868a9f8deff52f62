// An import's two screens: its text, where problems are settled, and its lines with a tick box each.
import {
  IMPORT_EXTENSIONS,
  IMPORT_LIMITS,
  type ImportChoices,
  importChoices,
  LISTING_PROMPT,
} from "../../../../schema/import.js";
import type { ImportForm } from "../../../../schema/screens/import.js";
import type { PlannedLine, Proposal } from "../../../runtime/import/import.js";
import type { Source } from "../../../runtime/import/source.js";
import { card, copyBox, fold, hint, row, section } from "../parts/boxes.js";
import { button, checkbox, field, fingerprint, form, menu } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { pathTo } from "../parts/paths.js";
import { amount, day, memoriesAmount } from "../parts/words.js";
import type { Screen } from "../requests/context.js";

type Choice = keyof ImportChoices;

const MARKED_LINES = 50;

/** Stands for a line in a form. */
export const markOf = (key: string): string => fingerprint(key).slice(0, 12);
const linesOf = (text: string): string[] => text.match(/\S.*/g) ?? [];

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
  const input = html`<input name="template" value="${sent.template}" placeholder="{Client} paid {Amount}">`;
  return field(label, input);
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

export function remarkList(remarks: Proposal["problems"], { unit }: Proposal): Markup {
  const name = unit === "line" ? "Line" : "Item";
  const items = remarks
    .slice(0, IMPORT_LIMITS.pageLines)
    .map(({ line, message }) => html`<li><strong>${name} ${line}:</strong> ${message}.</li>`);
  const more = remarks.length - items.length;
  return html`<ul>${items}${more > 0 && html`<li>And ${more} more.</li>`}</ul>`;
}

/** A withdrawal and its memory go in together, or the text would come back. */
function item({ key, id, date, text, standing, doubt }: PlannedLine): Markup {
  const words = html`<span class="text" dir="auto">${text || "(withdrawn)"}</span><span class="meta">${day(date)}${doubt && ` · ${doubt}`}</span>`;
  return html`<li>${standing ? words : checkbox("ticked", words, id !== undefined, markOf(key))}</li>`;
}

export function previewPage(proposal: Proposal, sent: ImportForm, source: Source): Screen {
  const { toStore, leftOut, alreadyStored, warnings } = proposal;
  const lines = [...toStore, ...leftOut];
  const stored =
    alreadyStored > 0 ? `${amount(alreadyStored, "line is", "lines are")} stored already.` : "";
  const advice =
    "Nothing is saved yet. Untick what is wrong, and what belongs in the assistant's own memory: a saved line can never be edited.";
  // The save makes the same plan again from these.
  const carried = {
    ...importChoices.parse(sent),
    name: source.name,
    packed: Buffer.from(source.content).toString("base64url"),
    offered: lines.flatMap(({ key, standing }) => (standing ? [] : markOf(key))).join(),
  };
  const list = (some: PlannedLine[]): Markup =>
    card(html`<ul class="entries">${some.map(item)}</ul>`);
  const content = html`${toStore.length > 0 && list(toStore)}
${leftOut.length > 0 && section("Left out, unless you tick them", list(leftOut))}
${warnings.length > 0 && section("Worth a look", card(remarkList(warnings, proposal)))}
${row(lines.length > 0 && button("Save the ticked lines", "primary"), html`<button formaction="${pathTo("editImport")}">Change the text</button>`)}`;
  return {
    tab: "memories",
    title: toStore.length > 0 ? `${memoriesAmount(toStore.length)} to import` : "Nothing to import",
    lead: lines.length > 0 ? `${advice} ${stored}` : stored,
    body: form("saveImport", carried, content, { hasUpload: true }),
  };
}
