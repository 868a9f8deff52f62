import { extname } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Input } from "../../../schema/commands/all.js";
import { EXPORT_FORMATS, type ExportFormat, FORMAT_NAMES } from "../../../schema/export.js";
import { replaceFile } from "../../runtime/disk/durable.js";
import { errorCode } from "../../runtime/errors.js";
import { checkDestination } from "../../runtime/disk/user-files.js";
import { exportMemories } from "../../runtime/export/export.js";
import { counted, countedMemories } from "../words.js";
import { EXIT, type Handler, report, withProgress } from "./terminal.js";

function chooseFormat({ format, output, json }: Input<"export">): ExportFormat {
  const extension = extname(output ?? "").toLowerCase();
  const byName = FORMAT_NAMES.find((one) => EXPORT_FORMATS[one].extension === extension);
  return format ?? byName ?? (json && !output ? "jsonl" : "txt");
}

function withdrawnNotice(count: number, isWithout: boolean): string {
  const memories = counted(count, "withdrawn memory", "withdrawn memories");
  return isWithout
    ? `A placeholder stands in the place of ${memories}.`
    : `This export holds the text of ${memories}. Add --without-withdrawn to leave it out.`;
}

export const runExport: Handler<"export"> = async ({ store }, options) => {
  const { output, current, withoutWithdrawn = false } = options;
  const format = chooseFormat(options);
  const view = await store.read((now) => now);
  const { fault, damaged } = view;
  const damage = fault ? [fault.message] : [];
  if (damaged.length > 0) {
    const records = `Damaged records: ${damaged.length}, starting at #${damaged[0]}.`;
    damage.push(`${records} Run \`apocrypha verify\`.`);
  }
  const isWhole = !current && format !== "ics";
  const withdrawn = isWhole ? view.standings.withdrawn.size : 0;
  if (output) {
    checkDestination(output, store.dir, options.force);
    await withProgress("Exporting", (onProgress) =>
      replaceFile(output, exportMemories(view, format, { ...options, onProgress })),
    );
    const all = current ? view.present.count() : view.count;
    const memories = format === "ics" ? view.present.dated().length : all;
    const data = { ok: damage.length === 0, file: output, format, memories, damage };
    report(options, { ...data, withdrawn, withoutWithdrawn }, [
      `Exported ${countedMemories(memories)} to ${output}.`,
    ]);
  } else {
    const pieces = exportMemories(view, format, options);
    await pipeline(pieces, process.stdout, { end: false }).catch((error: unknown) => {
      if (errorCode(error) !== "EPIPE") throw error;
    });
  }
  if (withdrawn > 0) console.error(withdrawnNotice(withdrawn, withoutWithdrawn));
  for (const sentence of damage) console.error(`The export may be incomplete. ${sentence}`);
  if (damage.length > 0) process.exitCode = EXIT.finding;
};
