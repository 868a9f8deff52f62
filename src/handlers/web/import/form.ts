// The first step of an import, which is also where its problems are settled.
import type { ImportForm } from "../../../../schema/screens/import.js";
import {
  IMPORT_EXTENSIONS,
  type ImportChoices,
  LISTING_PROMPT,
  IMPORT_LIMITS,
} from "../../../../schema/import.js";
import type { Proposal } from "../../../runtime/import/import.js";
import type { Source } from "../../../runtime/import/source.js";
import { form as postForm, hidden } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { amount } from "../parts/words.js";
import type { Screen } from "../requests/context.js";

type Choice = keyof ImportChoices;

function select(
  name: Choice,
  label: string,
  options: Record<string, string>,
  form: ImportForm,
): Markup {
  const items = Object.entries({ "": "Not chosen", ...options }).map(
    ([value, text]) =>
      html`<option value="${value}"${form[name] === value && " selected"}>${text}</option>`,
  );
  return html`<label class="field">${label}<select name="${name}">${items}</select></label>`;
}

function tick(name: Choice, label: string, form: ImportForm): Markup {
  return html`<label class="check"><input type="checkbox" name="${name}"${!!form[name] && " checked"}>${label}</label>`;
}

const CONTROLS: Record<Choice, (form: ImportForm) => Markup> = {
  split: (form) => tick("split", "Cut long texts at sentence ends", form),
  allowOlder: (form) => tick("allowOlder", "Add lines that are older than my newest memory", form),
  dateOrder: (form) =>
    select(
      "dateOrder",
      "Dates in figures are written",
      { dmy: "Day, month, year", mdy: "Month, day, year", ymd: "Year, month, day" },
      form,
    ),
  markers: (form) =>
    select(
      "markers",
      "Markers in a file without ids",
      { keep: "Keep: no line was moved", drop: "Leave corrections out" },
      form,
    ),
  format: (form) =>
    select("format", "Read it as", { txt: "Text", md: "Markdown", csv: "CSV", json: "JSON" }, form),
  template: ({ template }) =>
    html`<label class="field">Build each memory from columns<input name="template" value="${template}" placeholder="{Client} paid {Amount}"></label>`,
};

export function remarkList(remarks: Proposal["problems"], unit: Proposal["unit"]): Markup {
  const items = remarks
    .slice(0, IMPORT_LIMITS.pageLines)
    .map(
      ({ line, message }) =>
        html`<li><strong>${unit === "line" ? "Line" : "Item"} ${line}:</strong> ${message}.</li>`,
    );
  const more = remarks.length - items.length;
  return html`<ul class="remarks">${items}${more > 0 && html`<li>And ${more} more.</li>`}</ul>`;
}

function problemBox({ problems, unit }: Proposal): Markup {
  return html`<div class="notice" role="alert"><strong>${amount(problems.length, "problem")} to settle first. Nothing was saved.</strong>${remarkList(problems, unit)}</div>`;
}

export function startPage(form: ImportForm, source?: Source, trouble?: Proposal | Markup): Screen {
  const needed = new Set(
    trouble && "problems" in trouble ? trouble.problems.map(({ choice }) => choice) : [],
  );
  const controls = (isOpen: boolean): Markup[] =>
    (Object.keys(CONTROLS) as Choice[])
      .filter((choice) => (needed.has(choice) || !!form[choice]) === isOpen)
      .map((choice) => CONTROLS[choice](form));
  return {
    tab: "memories",
    title: "Import",
    status: trouble ? 400 : undefined,
    lead: "Bring over what Claude, ChatGPT or a spreadsheet already knows. You see every line before it is saved.",
    body: html`${trouble && ("problems" in trouble ? problemBox(trouble) : trouble)}
${postForm(
  "previewImport",
  {},
  html`${controls(true)}${hidden({ name: source?.name })}
<label for="import-text">${source?.name ? `The text of ${source.name}` : "Paste a list"}</label>
<textarea id="import-text" name="text" rows="8" dir="auto" spellcheck="false">
${source?.content ?? form.text}</textarea>
<label class="field">Or choose a file<input type="file" name="file" accept="${Object.values(IMPORT_EXTENSIONS).flat().join()}"></label>
<p class="hint">Text, Markdown, CSV or JSON, of up to ${IMPORT_LIMITS.pageBytes / 1024} KiB.</p>
<details><summary>Options</summary>${controls(false)}</details>
<button class="primary">Show the lines</button>`,
  { style: "card import", hasUpload: true },
)}
<details class="card import"><summary>Ask Claude or ChatGPT for the list</summary>
<p>Send this in a new chat, and paste the whole answer above.</p>
<pre>${LISTING_PROMPT}</pre></details>`,
  };
}
