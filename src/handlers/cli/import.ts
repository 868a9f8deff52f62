import { type Command, Option } from "commander";
import {
  DATE_ORDERS,
  IMPORT_EXTENSIONS,
  type ImportChoices,
  MARKER_CHOICES,
  TRANSFER_LIMITS,
} from "../../../schema/transfer.js";
import { countPending } from "../../runtime/store/tree/pending.js";
import type { Services } from "../../runtime/services.js";
import type { Proposal } from "../../runtime/import/import.js";
import { counted, countedMemories } from "../words.js";
import { confirm } from "./confirm.js";
import { withProgress } from "./progress.js";
import { asTyped, EXIT, JSON_OPTION, type JsonOption, report, withServices } from "./run.js";

type Options = JsonOption & ImportChoices & { dryRun?: boolean; yes?: boolean };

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
  const { previewLines: ends } = TRANSFER_LIMITS;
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

async function runImport(services: Services, file: string, options: Options): Promise<void> {
  const { proposeImport } = await import("../../runtime/import/import.js");
  const { openSource } = await import("../../runtime/import/source.js");
  const proposal = await proposeImport(services, openSource(file), options);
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
    const preview = proposal.lines(TRANSFER_LIMITS.previewLines);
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
    asTyped(pendingLine(pending)),
  ]);
}

export function addImportCommand(program: Command): void {
  program
    .command("import")
    .description("Add the memories of a text, Markdown, CSV or JSON file that are not stored yet")
    .argument("<file>")
    .option("--dry-run", "show what would be stored and left out, but write nothing")
    .option("-y, --yes", "do not ask first")
    .option("--template <text>", 'build each text from columns or keys: "{Client} paid {Amount}"')
    .option("--split", "cut a text that is too long at sentence ends")
    .option("--allow-older", "append memories that are older than the newest stored one")
    .addOption(
      new Option("--date-order <order>", "how to read a date such as 04/05/2026").choices(
        DATE_ORDERS,
      ),
    )
    .addOption(
      new Option("--format <format>", "if the extension does not say").choices(
        Object.keys(IMPORT_EXTENSIONS),
      ),
    )
    .addOption(
      new Option(
        "--markers <choice>",
        "what to do with [replaces #N] in a file without ids",
      ).choices(MARKER_CHOICES),
    )
    .option(...JSON_OPTION)
    .action((file: string, options: Options) =>
      withServices((services) => runImport(services, file, options)),
    );
}
