// Bringing memories in: a text or a file, then its lines with a tick box each, then the save.
import { IMPORT_LIMITS } from "../../../../schema/import.js";
import {
  type ImportForm,
  importForm,
  type importRoutes,
} from "../../../../schema/screens/import.js";
import { Refusal } from "../../../runtime/errors.js";
import type { Proposal } from "../../../runtime/import/import.js";
import { decodeSource, type Source } from "../../../runtime/import/source.js";
import { notice } from "../parts/boxes.js";
import { html } from "../parts/html.js";
import { pathTo } from "../parts/paths.js";
import { amount, memoriesAmount } from "../parts/words.js";
import { type Handlers, type PageContext, refusalBox, type Reply } from "../requests/context.js";
import { markOf, nameOf, previewPage, remarkList, startPage } from "./screens.js";

const TOO_LARGE = `This page takes up to ${IMPORT_LIMITS.pageBytes / 1024} KiB and ${IMPORT_LIMITS.pageLines.toLocaleString("en")} memories at a time. Split it, or run \`apocrypha import <file>\` on the server.`;
const STORED_ALREADY = "Nothing was saved: those lines are stored already.";

/** A file that was just chosen comes before the text beside it. */
async function sourceOf(sent: ImportForm): Promise<Source> {
  const { file, text = "", packed } = sent;
  if (!file && !packed && !text.trim()) throw new Refusal("Paste a text or choose a file first.");
  const typed = packed ? Buffer.from(packed, "base64url") : Buffer.from(text);
  const bytes = file ? Buffer.from(await file.arrayBuffer()) : typed;
  const source = decodeSource(bytes, file?.name ?? nameOf(sent));
  if (bytes.length > IMPORT_LIMITS.pageBytes) throw new Refusal(TOO_LARGE);
  return source;
}

type Step = (proposal: Proposal, sent: ImportForm, source: Source) => Reply | Promise<Reply>;

/** Whatever goes wrong, the owner gets the form back with the text and the ticks in it. */
function withProposal(step: Step): (context: PageContext, sent: ImportForm) => Promise<Reply> {
  return async (context, sent) => {
    const offered = new Set(sent.offered.split(","));
    const ticked = new Set(sent.ticked.split(","));
    const choose = (_: number, key: string): boolean | undefined =>
      offered.has(markOf(key)) ? ticked.has(markOf(key)) : undefined;
    let source: Source | undefined;
    try {
      source = await sourceOf(sent);
      const { proposeImport } = await import("../../../runtime/import/import.js");
      const proposal = await proposeImport(context.services, source, { ...sent, choose });
      const { toStore, leftOut, problems } = proposal;
      if (toStore.length + leftOut.length > IMPORT_LIMITS.pageLines) throw new Refusal(TOO_LARGE);
      if (problems.length === 0) return await step(proposal, sent, source);
      const box = html`<div class="notice" role="alert"><strong>${amount(problems.length, "problem")} to settle first. Nothing was saved.</strong>${remarkList(problems, proposal)}</div>`;
      const needed = problems.map(({ choice }) => choice);
      return startPage(sent, source, box, needed);
    } catch (error) {
      return startPage(sent, source, refusalBox(context, error));
    }
  };
}

async function save(proposal: Proposal, sent: ImportForm, source: Source): Promise<Reply> {
  const added = await proposal.save();
  const location = pathTo("memories");
  const said = html`<strong>Saved ${memoriesAmount(added)}.</strong> To have them summarised, ask a connected assistant to “call apocrypha_sleep with batch: true until none is pending”.`;
  if (added > 0) return { location, said };
  if (sent.ticked || !sent.offered) return { location, said: STORED_ALREADY };
  const page = previewPage(proposal, sent, source);
  return { ...page, body: html`${notice("Nothing was saved: no line was ticked.")}${page.body}` };
}

export const importHandlers: Handlers<typeof importRoutes> = {
  startImport: () => startPage(importForm.parse({})),
  previewImport: withProposal(previewPage),
  editImport: async (_, sent) => startPage(sent, await sourceOf(sent)),
  saveImport: withProposal(save),
};
