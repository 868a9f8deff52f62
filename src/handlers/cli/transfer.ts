import type { Command } from "commander";
import { addBackupCommands } from "./backup.js";
import { addExportCommand } from "./export.js";
import { addImportCommand } from "./import.js";
import { addRestoreCommand } from "./restore.js";

export function addTransferCommands(program: Command): void {
  addImportCommand(program);
  addExportCommand(program);
  addBackupCommands(program);
  addRestoreCommand(program);
}
