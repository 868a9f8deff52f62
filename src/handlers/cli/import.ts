import type { Input } from "../../../schema/commands/all.js";
import { type ImportChoices, IMPORT_LIMITS } from "../../../schema/import.js";
import { countPending } from "../../runtime/store/tree/pending.js";
import type { Services } from "../../runtime/services.js";
import { type Proposal, proposeImport } from "../../runtime/import/import.js";
import { openSource } from "../../runtime/import/source.js";
import { counted, countedMemories } from "../words.js";
import { confirm } from "./confirm.js";
import { withProgress } from "./progress.js";
import { EXIT, report, withCommand } from "./output.js";

const ADVICE: Record<keyof ImportChoices, string> = {
  format: "Save it as one of those, or add --format if it is one already",
  dateOrder: "Add --date-order dmy, --date-order mdy or --date-order ymd",
  markers:
    "Add --markers keep if no line was removed, added or moved since the export, or --markers drop to import the texts without their corrections",
  template: 'Or build each text from several values, as in --template "{Client} paid {Amount}"',
  split: "Or add --split to cut it at sentence ends",
  allowOlder: "Add --allow-older to append them all the same",
};

/** As `--json` gives them. */
function worded(remarks: Proposal["problems"]): { line: number; message: string }[] {
  return remarks.map(({ line, message, choice }) => ({
    line,
    message: choice ? `${message}. ${ADVICE[choice]}` : message,
  }));
}

function remarkLines(remarks: Proposal["problems"], { unit }: Proposal): string[] {
  const name = unit === "line" ? "Line" : "Item";
  return worded(remarks).map(({ line, message }) => `${name} ${line}: ${message}.`);
}

function previewLines(proposal: Proposal): string[] {
  const { previewLines: ends } = IMPORT_LIMITS;
  const lines = proposal
    .lines(ends)
    .map(({ id, date, text }) => `#${id} ${date} ${text || "(withdrawn)"}`);
  const between = proposal.missing - lines.length;
  if (between > 0) lines.splice(ends, 0, `... and ${between} more ...`);
  return [...lines, ...remarkLines(proposal.warnings, proposal)];
}

function counts(added: number, alreadyStored: number): string {
  return `${countedMemories(added)}${alreadyStored > 0 ? `; ${alreadyStored} already stored` : ""}.`;
}

function pendingLine(pending: number): string {
  return pending === 0
    ? "No compressions are pending."
    : `${counted(pending, "compression")} pending, and wake waits for them. Ask a connected assistant to "call apocrypha_sleep with batch: true until none is pending", or run \`apocrypha sleep\`. Recall and search work now.`;
}

async function askFirst(proposal: Proposal): Promise<void> {
  console.error(previewLines(proposal).join("\n"));
  await confirm(`Import ${countedMemories(proposal.missing)}?`);
}

export async function runImport(services: Services, options: Input<"import">): Promise<void> {
  const proposal = await proposeImport(services, openSource(options.file), options);
  const { problems, warnings, missing, unit } = proposal;
  const { dryRun = false } = options;
  const outcome = (added: number): object => ({
    ok: problems.length === 0,
    dryRun,
    added,
    alreadyStored: proposal.alreadyStored + missing - added,
    problems: worded(problems),
    warnings: worded(warnings),
    unit,
  });
  if (problems.length > 0) {
    const ending = `Nothing was imported: ${counted(problems.length, "problem")} to settle first.`;
    if (options.json) report(options, outcome(0), []);
    else console.error([...remarkLines(problems, proposal), ending].join("\n"));
    process.exitCode = EXIT.finding;
    return;
  }
  if (dryRun) {
    const pending = await services.store.read(countPending);
    const preview = proposal.lines(IMPORT_LIMITS.previewLines);
    return report(options, { ...outcome(missing), pending, preview }, [
      ...previewLines(proposal),
      `Would import ${counts(missing, proposal.alreadyStored)} Nothing was written.`,
    ]);
  }
  const asks = proposal.isReshaped && missing > 0 && process.stdin.isTTY && !options.yes;
  if (asks) await askFirst(proposal);
  const added = await withProgress("Importing", proposal.save);
  const pending = await services.store.read(countPending);
  report(options, { ...outcome(added), pending }, [
    ...(asks ? [] : remarkLines(warnings, proposal)),
    `Imported ${counts(added, proposal.alreadyStored + missing - added)}`,
    withCommand(pendingLine(pending), pending > 0 ? "sleep" : undefined),
  ]);
}
