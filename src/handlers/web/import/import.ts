// Bringing memories in: a text or a file, then its lines with a tick box each, then the save.
import {
  importForm,
  type ImportForm,
  type importRoutes,
} from "../../../../schema/screens/import.js";
import { IMPORT_LIMITS } from "../../../../schema/import.js";
import { Refusal } from "../../../runtime/errors.js";
import type { Proposal } from "../../../runtime/import/import.js";
import { decodeSource, type Source } from "../../../runtime/import/source.js";
import { refusalBox } from "../parts/boxes.js";
import { done } from "../parts/forms.js";
import { html } from "../parts/html.js";
import { pathTo } from "../parts/paths.js";
import { memoriesAmount } from "../parts/words.js";
import type { Handlers, PageContext, Reply } from "../requests/context.js";
import { startPage } from "./form.js";
import { previewPage } from "./preview.js";

const TOO_LARGE = `This page takes up to ${IMPORT_LIMITS.pageBytes / 1024} KiB and ${IMPORT_LIMITS.pageLines.toLocaleString("en")} memories at a time. Split it, or run \`apocrypha import <file>\` on the server.`;

/** A file that was just chosen comes before the text beside it. */
async function sourceOf({ file, text, packed, name }: ImportForm): Promise<Source> {
  const isUpload = file !== undefined && file.name !== "";
  const bytes = isUpload
    ? Buffer.from(await file.arrayBuffer())
    : Buffer.from(packed ?? text ?? "", packed ? "base64url" : "utf8");
  if (!isUpload && bytes.length === 0) throw new Refusal("Paste a text or choose a file first.");
  const source = decodeSource(bytes, isUpload ? file.name : name);
  if (bytes.length > IMPORT_LIMITS.pageBytes) throw new Refusal(TOO_LARGE);
  return source;
}

function untickedOf({ fields }: PageContext, { offered }: ImportForm): Set<number> {
  const keys = offered.split(",").filter((key) => key && !fields[`keep-${key}`]);
  return new Set(keys.map(Number));
}

type Step = (
  context: PageContext,
  proposal: Proposal,
  form: ImportForm,
  source: Source,
) => Reply | Promise<Reply>;

/** Whatever goes wrong, the owner gets the form back with the text in it. */
function withProposal(
  step: Step,
  { obeysTicks = false } = {},
): (context: PageContext, form: ImportForm) => Promise<Reply> {
  return async (context, form) => {
    let source: Source | undefined;
    let shown: Reply;
    try {
      source = await sourceOf(form);
      const { proposeImport } = await import("../../../runtime/import/import.js");
      const unticked = obeysTicks ? untickedOf(context, form) : undefined;
      const proposal = await proposeImport(context.services, source, { ...form, unticked });
      if (proposal.missing > IMPORT_LIMITS.pageLines) throw new Refusal(TOO_LARGE);
      shown =
        proposal.problems.length > 0
          ? startPage(form, source, proposal)
          : await step(context, proposal, form, source);
    } catch (error) {
      shown = startPage(form, source, refusalBox(context, error));
    }
    return shown;
  };
}

const preview = withProposal((context, proposal, form, source) =>
  previewPage(proposal, form, source, untickedOf(context, form)),
);

const save = withProposal(
  async (_, proposal) => {
    const added = await proposal.save();
    const said =
      added > 0
        ? html`<strong>Saved ${memoriesAmount(added)}.</strong> To have them summarised, ask a connected assistant to “call apocrypha_sleep with batch: true until none is pending”.`
        : `Nothing was saved: ${proposal.missing + proposal.alreadyStored > 0 ? "those lines are stored already" : "no line was ticked"}.`;
    return done(pathTo("memories"), said);
  },
  { obeysTicks: true },
);

export const importHandlers: Handlers<typeof importRoutes> = {
  startImport: () => startPage(importForm.parse({})),
  previewImport: preview,
  editImport: async (_, form) => startPage(form, await sourceOf(form)),
  saveImport: save,
};
