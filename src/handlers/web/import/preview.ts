// The lines of an import as they would be stored, each with a tick box.
import type { ImportForm } from "../../../../schema/screens/import.js";
import type { Proposal } from "../../../runtime/import/import.js";
import type { PlannedLine } from "../../../runtime/import/plan.js";
import type { Source } from "../../../runtime/import/source.js";
import { form as postForm, hidden } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { pathTo } from "../parts/paths.js";
import { amount, day, memoriesAmount } from "../parts/words.js";
import type { Screen } from "../requests/context.js";
import { remarkList } from "./form.js";

/** A withdrawal and its memory go in together, or the text would come back. */
function item({ key, date, text, standing }: PlannedLine, unticked: Set<number>): Markup {
  const words = html`<span class="text${standing && " missing"}" dir="auto">${text || "(withdrawn)"}</span><span class="meta">${day(date)}</span>`;
  return standing
    ? html`<li>${words}</li>`
    : html`<li><label class="check"><input type="checkbox" name="keep-${key}"${!unticked.has(key) && " checked"}><span>${words}</span></label></li>`;
}

/** What the next step needs to make the same plan again. The server keeps nothing meanwhile. */
function carried(form: ImportForm, source: Source, lines: PlannedLine[]): Markup {
  const { format, dateOrder, markers, template, split, allowOlder } = form;
  return hidden({
    format,
    dateOrder,
    markers,
    template,
    split: split ? "on" : undefined,
    allowOlder: allowOlder ? "on" : undefined,
    name: source.name,
    packed: Buffer.from(source.content).toString("base64url"),
    offered: lines.flatMap(({ key, standing }) => (standing ? [] : key)).join(),
  });
}

export function previewPage(
  proposal: Proposal,
  form: ImportForm,
  source: Source,
  unticked: Set<number>,
): Screen {
  const { missing, alreadyStored, warnings, unit } = proposal;
  const lines = proposal.lines();
  const stored =
    alreadyStored > 0 ? ` ${amount(alreadyStored, "line is", "lines are")} stored already.` : "";
  const remarks =
    warnings.length > 0 &&
    html`<section class="card import"><h2>Left out, or worth a look</h2>${remarkList(warnings, unit)}</section>`;
  const back = html`<button formaction="${pathTo("editImport")}">Change the text</button>`;
  return {
    tab: "memories",
    title: missing > 0 ? `${memoriesAmount(missing)} to import` : "Nothing to import",
    lead:
      missing > 0
        ? `Nothing is saved yet. Untick what is wrong, and what belongs in the assistant's own memory: a saved line can never be edited.${stored}`
        : stored.trim(),
    body: postForm(
      "saveImport",
      {},
      html`${carried(form, source, lines)}
${missing > 0 && html`<div class="card import"><ul class="entries">${lines.map((line) => item(line, unticked))}</ul></div>`}
${remarks}
<div class="row">${missing > 0 && html`<button class="primary">Save the ticked lines</button>`}${back}</div>`,
      { hasUpload: true },
    ),
  };
}
