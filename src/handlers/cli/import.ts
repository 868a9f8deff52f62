import { IMPORT_LIMITS, type ImportChoices } from "../../../schema/import.js";
import { byLine, type PlannedLine, proposeImport } from "../../runtime/import/import.js";
import type { Remark } from "../../runtime/import/reading.js";
import { openSource } from "../../runtime/import/source.js";
import { counted, countedMemories } from "../words.js";
import { confirm, EXIT, type Handler, report, withCommand, withProgress } from "./terminal.js";

const ADVICE: Record<keyof ImportChoices, string> = {
  format: "Save it as one of those, or add --format if it is one already",
  dateOrder: "Add --date-order dmy, --date-order mdy or --date-order ymd",
  markers:
    "Add --markers keep if no line was removed, added or moved since the export, or --markers drop to import the texts without their corrections",
  template: 'Or build each text from several values, as in --template "{Client} paid {Amount}"',
  split: "Or add --split to cut it at sentence ends",
  allowOlder: "Add --allow-older to append them all the same",
};
const ENDS = IMPORT_LIMITS.previewLines;

function advised({ line, message, choice }: Remark): Remark {
  return { line, message: choice ? `${message}. ${ADVICE[choice]}` : message };
}

function asRemark({ line, doubt, text }: PlannedLine): Remark {
  return { line, message: `left out as ${doubt}: "${text}". Add --keep ${line} to store it` };
}

export const runImport: Handler<"import"> = async (services, options) => {
  const { file, keep, dryRun = false } = options;
  const choose = (line: number): true | undefined => keep?.includes(line) || undefined;
  const proposal = await proposeImport(services, openSource(file), { ...options, choose });
  const { toStore, leftOut, unit, isReshaped } = proposal;
  const worded = ({ line, message }: Remark): string =>
    `${unit === "line" ? "Line" : "Item"} ${line}: ${message}.`;
  const problems = proposal.problems.map(advised);
  const warnings = [...proposal.warnings, ...leftOut.map(asRemark)].sort(byLine);
  const preview = toStore.filter((_, at) => at < ENDS || at >= toStore.length - ENDS);
  const shown = preview.map(({ id, date, text }) => `#${id} ${date} ${text || "(withdrawn)"}`);
  const hidden = toStore.length - preview.length;
  if (hidden > 0) shown.splice(ENDS, 0, `... and ${hidden} more ...`);
  const lines = [...shown, ...warnings.map(worded)];

  const asks = isReshaped && toStore.length > 0 && process.stdin.isTTY && !options.yes && !dryRun;
  if (asks) {
    console.error(lines.join("\n"));
    await confirm(`Import ${countedMemories(toStore.length)}?`);
  }
  const added = dryRun ? toStore.length : await withProgress("Importing", proposal.save);
  const alreadyStored = proposal.alreadyStored + toStore.length - added;
  const ok = problems.length === 0;
  const outcome = { ok, dryRun, added, alreadyStored, problems, warnings, unit };
  if (!ok) {
    const ending = `Nothing was imported: ${counted(problems.length, "problem")} to settle first.`;
    if (options.json) report(options, outcome, []);
    else console.error([...problems.map(worded), ending].join("\n"));
    process.exitCode = EXIT.finding;
    return;
  }
  const pending = await services.store.read((view) => view.countPending());
  const counts = `${countedMemories(added)}${alreadyStored > 0 ? `; ${alreadyStored} already stored` : ""}.`;
  if (dryRun) {
    const ending = `Would import ${counts} Nothing was written.`;
    return report(options, { ...outcome, pending, preview }, [...lines, ending]);
  }
  const waiting = `${counted(pending, "compression")} pending, and wake waits for them. Ask a connected assistant to "call apocrypha_sleep with batch: true until none is pending", or run \`apocrypha sleep\`. Recall and search work now.`;
  report(options, { ...outcome, pending }, [
    ...(asks ? [] : warnings.map(worded)),
    `Imported ${counts}`,
    pending > 0 ? withCommand(waiting, "sleep") : "No compressions are pending.",
  ]);
};
