// The lines of an import as they would be stored, each with a tick box.
import { IMPORT_LIMITS, importChoices } from "../../../../schema/import.js";
import type { ImportForm } from "../../../../schema/screens/import.js";
import type { PlannedLine, Proposal } from "../../../runtime/import/import.js";
import type { Source } from "../../../runtime/import/source.js";
import { card, row, section } from "../parts/boxes.js";
import { checkbox, fingerprint, form } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { pathTo } from "../parts/paths.js";
import { amount, day, memoriesAmount } from "../parts/words.js";
import type { Screen } from "../requests/context.js";

/** Stands for a line in a form. */
export const markOf = (key: string): string => fingerprint(key).slice(0, 12);

export function remarkList(remarks: Proposal["problems"], { unit }: Proposal): Markup {
  const items = remarks
    .slice(0, IMPORT_LIMITS.pageLines)
    .map(
      ({ line, message }) =>
        html`<li><strong>${unit === "line" ? "Line" : "Item"} ${line}:</strong> ${message}.</li>`,
    );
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
${row(lines.length > 0 && html`<button class="primary">Save the ticked lines</button>`, html`<button formaction="${pathTo("editImport")}">Change the text</button>`)}`;
  return {
    tab: "memories",
    title: toStore.length > 0 ? `${memoriesAmount(toStore.length)} to import` : "Nothing to import",
    lead: lines.length > 0 ? `${advice} ${stored}` : stored,
    body: form("saveImport", carried, content, { hasUpload: true }),
  };
}
