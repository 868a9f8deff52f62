import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { exportQuery, PAGE_PATHS } from "../../../../schema/page.js";
import { EXPORT_FORMATS, type ExportFormat } from "../../../../schema/transfer.js";
import type { View } from "../../../runtime/memory/view.js";
import { describeDamage } from "../../../runtime/transfer/damage.js";
import { html, type Markup } from "../kit/html.js";
import { parse, type Visit } from "./visit.js";
import { notice } from "./words.js";

const NAMES: Record<ExportFormat, string> = {
  txt: "Text",
  csv: "CSV",
  md: "Markdown",
  jsonl: "JSON Lines",
};

export function downloads(view: View): Markup {
  if (view.fault?.stops === "everything") return html`<p>Repair the store first.</p>`;
  const links = Object.entries(NAMES).map(
    ([format, name]) =>
      html`<a class="button" href="${PAGE_PATHS.export}?format=${format}">${name}</a>`,
  );
  return html`<p class="headline">Take a copy</p>
<p>Every memory, oldest first. To keep the summaries too, run <code>apocrypha backup</code>.</p>
${describeDamage(view).map((sentence) => notice(`The export may be incomplete. ${sentence}`))}
<p class="row">${links}</p>`;
}

/** A quick reader would otherwise keep assistants waiting until the last piece. */
async function* inTurns(pieces: Iterable<Buffer>): AsyncGenerator<Buffer> {
  for (const piece of pieces) {
    yield piece;
    await nextTurn();
  }
}

export async function download({ services, fields }: Visit): Promise<Response> {
  const { format } = parse(exportQuery, fields);
  const { extension, mediaType } = EXPORT_FORMATS[format];
  const { exportMemories } = await import("../../../runtime/transfer/export.js");
  const view = await services.store.read((current) => current);
  const pieces = Readable.from(inTurns(exportMemories(view, format)), { objectMode: false });
  return new Response(pieces, {
    headers: {
      "content-type": mediaType,
      "content-disposition": `attachment; filename="apocrypha-${services.today()}${extension}"`,
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    },
  });
}
