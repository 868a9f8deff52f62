// Exports and backups, as downloads.
import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { EXPORT_FORMATS, type ExportFormat } from "../../../../schema/export.js";
import { buttonLink, fold, notice, row } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import { pathTo, type Values } from "../parts/paths.js";
import { amount } from "../parts/words.js";
import type { Handler, PageContext } from "../requests/context.js";

const NAMES: Record<Exclude<ExportFormat, "ics">, string> = {
  txt: "Text",
  csv: "CSV",
  md: "Markdown",
  jsonl: "JSON Lines",
};

function exportLinks(values: Values): Markup[] {
  return Object.entries(NAMES).map(([format, name]) =>
    buttonLink(pathTo("export", { format, ...values }), name),
  );
}

function links(without_withdrawn: boolean): Markup {
  const backup = html`<a class="button primary" href="${pathTo("backup", { without_withdrawn })}">Backup</a>`;
  return row(backup, exportLinks({ without_withdrawn }));
}

export async function downloads({ services }: PageContext): Promise<Markup> {
  const { fault, damaged, standings } = await services.store.view();
  if (fault?.stops === "everything") return html`<p>Repair the store first.</p>`;
  const hasWithdrawn = standings.withdrawn.size > 0;
  const withdrawn = amount(standings.withdrawn.size, "withdrawn memory", "withdrawn memories");
  return html`<p class="headline">Take a copy</p>
<p>A backup restores everything but the server's secrets, and is ${services.config.BACKUP_RECIPIENT ? "encrypted to your backup key" : "not encrypted"}. The others are exports: every memory, oldest first, to read or import.</p>
${(fault || damaged.length > 0) && notice("The store is damaged, so a copy may be incomplete.")}
${hasWithdrawn && html`<p>These leave out the text of ${withdrawn}.</p>`}${links(hasWithdrawn)}
${fold("Only what is current, or its calendar", row(exportLinks({ current: true }), buttonLink(pathTo("export", { format: "ics" }), "Calendar")))}
${hasWithdrawn && fold("With the withdrawn text", [notice(`Each of these holds the text of ${withdrawn}.`), links(false)])}`;
}

function attachment(name: string, mediaType: string, body: Readable): Response {
  return new Response(body, {
    headers: {
      "content-type": mediaType,
      "content-disposition": `attachment; filename="${name}"`,
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    },
  });
}

/** A quick reader would otherwise keep assistants waiting until the last piece. */
async function* inTurns(pieces: Iterable<Buffer>): AsyncGenerator<Buffer> {
  for (const piece of pieces) {
    yield piece;
    await nextTurn();
  }
}

export const downloadExport: Handler<"export"> = async ({ services }, query) => {
  const { format, current, without_withdrawn: withoutWithdrawn } = query;
  const { extension, mediaType } = EXPORT_FORMATS[format];
  const { exportMemories } = await import("../../../runtime/export/export.js");
  const view = await services.store.read((found) => found);
  const pieces = inTurns(exportMemories(view, format, { current, withoutWithdrawn }));
  const isWhole = !withoutWithdrawn && !current && format !== "ics";
  const warning = isWhole && view.standings.withdrawn.size > 0 ? "-with-withdrawn" : "";
  const name = `apocrypha-${services.today()}${warning}${extension}`;
  return attachment(name, mediaType, Readable.from(pieces, { objectMode: false }));
};

export const downloadBackup: Handler<"backup"> = async ({ services, request }, query) => {
  // Nothing would read the archive, and so nothing would free its files.
  if (request.method === "HEAD") return new Response(null);
  const { streamBackup } = await import("../../../runtime/backup/backup.js");
  const to = services.config.BACKUP_RECIPIENT;
  const withoutWithdrawn = query.without_withdrawn;
  const { name, body } = await streamBackup(services.store, { to, withoutWithdrawn });
  return attachment(name, "application/octet-stream", body);
};
