import { type Command, Option } from "commander";
import { DATE_ORDERS, IMPORT_EXTENSIONS, MARKER_CHOICES } from "../../../schema/transfer.js";
import { countPending } from "../../runtime/memory/pending.js";
import type { Services } from "../../runtime/services.js";
import type { ImportOptions, ImportResult } from "../../runtime/transfer/import/import.js";
import type { Remark } from "../../runtime/transfer/import/rows.js";
import { counted, countedMemories } from "../tools/replies.js";
import { withProgress } from "./progress.js";
import { EXIT, JSON_OPTION, type JsonOption, report, withServices } from "./run.js";

type Options = JsonOption &
  Pick<ImportOptions, "format" | "dateOrder" | "markers" | "allowOlder" | "dryRun">;

function remarkLine({ line, message }: Remark): string {
  return `Line ${line}: ${message}.`;
}

function summary(
  { added, alreadyStored }: ImportResult,
  pending: number,
  dryRun: boolean,
): string[] {
  const counts = `${countedMemories(added)}${alreadyStored > 0 ? `; ${alreadyStored} already stored` : ""}.`;
  if (dryRun) return [`Would import ${counts} Nothing was written.`];
  return [
    `Imported ${counts}`,
    pending === 0
      ? "No compressions are pending."
      : `${counted(pending, "compression")} pending, and wake waits for them. Ask a connected assistant to "call apocrypha_sleep with batch: true until none is pending", or run \`apocrypha sleep\`. Recall and search work now.`,
  ];
}

async function runImport(services: Services, file: string, options: Options): Promise<void> {
  const { importFile } = await import("../../runtime/transfer/import/import.js");
  const { store } = services;
  const rules = { today: services.today(), ownSecrets: services.ownSecrets() };
  const result = await withProgress("Importing", (onProgress) =>
    importFile(store, file, { ...options, ...rules, onProgress }),
  );
  const { problems, warnings } = result;
  const dryRun = options.dryRun ?? false;
  if (problems.length > 0) {
    const ending = `Nothing was imported: ${counted(problems.length, "problem")} to settle first.`;
    if (options.json) report(options, { ok: false, dryRun, ...result }, []);
    else console.error([...problems.map(remarkLine), ending].join("\n"));
    process.exitCode = EXIT.finding;
    return;
  }
  const pending = await store.read(countPending);
  report(options, { ok: true, dryRun, ...result, pending }, [
    ...warnings.map(remarkLine),
    ...summary(result, pending, dryRun),
  ]);
}

export function addImportCommand(program: Command): void {
  program
    .command("import")
    .description("Add the memories of a txt, csv or jsonl file that are not stored yet")
    .argument("<file>")
    .option("--dry-run", "check the file and report, but write nothing")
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
