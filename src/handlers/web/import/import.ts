// Bringing memories in: a text or a file, then its lines with a tick box each, then the save.
import { PAGE_PATHS } from "../../../../schema/page.js";
import {
  IMPORT_PATHS,
  type ImportForm,
  importForm,
  TRANSFER_LIMITS,
} from "../../../../schema/transfer.js";
import { Refusal } from "../../../runtime/errors.js";
import type { Proposal } from "../../../runtime/import/import.js";
import { decodeSource, type Source } from "../../../runtime/import/source.js";
import { html } from "../parts/html.js";
import { done } from "../parts/forms.js";
import { frame, type Shown } from "../parts/frame.js";
import { startPage } from "./form.js";
import { previewPage } from "./preview.js";
import { type Handler, parse, type Route, type Visit } from "../requests/visit.js";
import { explain, memoriesAmount } from "../parts/words.js";

const TOO_LARGE = `This page takes up to ${TRANSFER_LIMITS.pageBytes / 1024} KiB and ${TRANSFER_LIMITS.pageLines.toLocaleString("en")} memories at a time. Split it, or run \`apocrypha import <file>\` on the server.`;

/** A file that was just chosen comes before the text beside it. */
async function sourceOf({ file, text, packed, name }: ImportForm): Promise<Source> {
  const isUpload = file !== undefined && file.name !== "";
  const bytes = isUpload
    ? Buffer.from(await file.arrayBuffer())
    : Buffer.from(packed ?? text ?? "", packed ? "base64url" : "utf8");
  if (!isUpload && bytes.length === 0) throw new Refusal("Paste a text or choose a file first.");
  const source = decodeSource(bytes, isUpload ? file.name : name);
  if (bytes.length > TRANSFER_LIMITS.pageBytes) throw new Refusal(TOO_LARGE);
  return source;
}

function untickedOf({ fields }: Visit, { offered }: ImportForm): Set<number> {
  const keys = offered.split(",").filter((key) => key && !fields[`keep-${key}`]);
  return new Set(keys.map(Number));
}

type Step = (
  visit: Visit,
  proposal: Proposal,
  form: ImportForm,
  source: Source,
) => Shown | Promise<Shown>;

/** Whatever goes wrong, the owner gets the form back with the text in it. */
function withProposal(step: Step, { obeysTicks = false } = {}): Handler {
  return async (visit) => {
    const form = parse(importForm, visit.fields);
    let source: Source | undefined;
    let shown: Shown;
    try {
      source = await sourceOf(form);
      const { proposeImport } = await import("../../../runtime/import/import.js");
      const unticked = obeysTicks ? untickedOf(visit, form) : undefined;
      const proposal = await proposeImport(visit.services, source, { ...form, unticked });
      if (proposal.missing > TRANSFER_LIMITS.pageLines) throw new Refusal(TOO_LARGE);
      shown =
        proposal.problems.length > 0
          ? startPage(visit, form, source, proposal)
          : await step(visit, proposal, form, source);
    } catch (error) {
      shown = startPage(visit, form, source, explain(error));
    }
    return frame(visit, shown);
  };
}

const preview = withProposal((visit, proposal, form, source) =>
  previewPage(proposal, form, source, untickedOf(visit, form)),
);

const save = withProposal(
  async (visit, proposal) => {
    const added = await proposal.save();
    const said =
      added > 0
        ? html`<strong>Saved ${memoriesAmount(added)}.</strong> To have them summarised, ask a connected assistant to “call apocrypha_sleep with batch: true until none is pending”.`
        : `Nothing was saved: ${proposal.missing + proposal.alreadyStored > 0 ? "those lines are stored already" : "no line was ticked"}.`;
    return done(visit, PAGE_PATHS.memories, said);
  },
  { obeysTicks: true },
);

const start: Handler = (visit) => frame(visit, startPage(visit, importForm.parse({})));

const edit: Handler = async (visit) => {
  const form = parse(importForm, visit.fields);
  return frame(visit, startPage(visit, form, await sourceOf(form)));
};

export const IMPORT_ROUTES: Route[] = [
  ["GET", IMPORT_PATHS.form, start],
  ["POST", IMPORT_PATHS.form, preview, preview],
  ["POST", IMPORT_PATHS.edit, edit, edit],
  ["POST", IMPORT_PATHS.save, save, preview],
];
