import { Command, CommanderError, InvalidArgumentError } from "commander";
import { COMMAND_NAME, FOLDER_FLAG } from "../../../schema/installation.js";
import { VERSION } from "../../../schema/version.js";
import { errorCode, Refusal } from "../../runtime/errors.js";
import { addBriefCommand } from "./brief.js";
import { addCompressCommand } from "./compress.js";
import { addConnectCommand } from "./connect.js";
import { addClientsCommands } from "./clients.js";
import { addMirrorCommands } from "./mirror.js";
import { addBackupCommands } from "./backup.js";
import { addExportCommand } from "./export.js";
import { addImportCommand } from "./import.js";
import { addRestoreCommand } from "./restore.js";
import { addDoctorCommands } from "./doctor.js";
import { addRepairCommand } from "./repair.js";
import { addVerifyCommand } from "./verify.js";
import { asTyped, EXIT } from "./run.js";
import { addServeCommand } from "./serve.js";
import { addStatusCommand } from "./status.js";
import { addToolCommands } from "./tools.js";

function useFolder(folder: string): void {
  // An empty setting counts as unset, which would open the default memory instead.
  if (folder.trim() === "") throw new InvalidArgumentError("Name a folder.");
  process.env.MEMORY_DIR = folder;
}

function declareProgram(): Command {
  const program = new Command(COMMAND_NAME)
    .description("One person's append-only memory, shared by assistants over MCP.")
    .version(VERSION)
    .option(`${FOLDER_FLAG} <folder>`, "the memory's folder, in place of MEMORY_DIR", useFolder)
    .showHelpAfterError("Add --help for usage.")
    .exitOverride();

  addServeCommand(program);
  addConnectCommand(program);
  addStatusCommand(program);
  addToolCommands(program);
  addBriefCommand(program);
  addCompressCommand(program);
  addClientsCommands(program);
  addVerifyCommand(program);
  addRepairCommand(program);
  addImportCommand(program);
  addExportCommand(program);
  addBackupCommands(program);
  addRestoreCommand(program);
  addMirrorCommands(program);
  addDoctorCommands(program);

  return program;
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") throw error;
});

/** Runs the command that process.argv names, and sets the exit code. */
export async function runProgram(): Promise<void> {
  try {
    await declareProgram().parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
    } else {
      // The owner runs commands on their own machine, so a system error may name its path.
      const isExplained =
        error instanceof Refusal || (error instanceof Error && "syscall" in error);
      console.error(isExplained ? asTyped(error.message) : error);
      if (process.argv.includes("--json") && isExplained) {
        console.log(JSON.stringify({ ok: false, error: error.message }));
      }
      process.exitCode = EXIT.finding;
    }
  }
}
