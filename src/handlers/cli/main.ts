#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { VERSION } from "../../../schema/version.js";
import { errorCode, Refusal } from "../../runtime/errors.js";
import { addConnectCommand } from "./connect.js";
import { addClientsCommands } from "./clients.js";
import { addMirrorCommands } from "./mirror.js";
import { addTransferCommands } from "./transfer.js";
import { addDoctorCommands } from "./doctor.js";
import { addRepairCommand } from "./repair.js";
import { addVerifyCommand } from "./verify.js";
import { EXIT } from "./run.js";
import { addServeCommand } from "./serve.js";
import { addStatusCommand } from "./status.js";
import { addToolCommands } from "./tools.js";

const program = new Command("apocrypha")
  .description("One person's append-only memory, shared by assistants over MCP.")
  .version(VERSION)
  .showHelpAfterError("Add --help for usage.")
  .exitOverride();

addServeCommand(program);
addConnectCommand(program);
addStatusCommand(program);
addToolCommands(program);
addClientsCommands(program);
addVerifyCommand(program);
addRepairCommand(program);
addTransferCommands(program);
addMirrorCommands(program);
addDoctorCommands(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
  } else {
    // The owner runs commands on their own machine, so a system error may name its path.
    const isExplained = error instanceof Refusal || (error instanceof Error && "syscall" in error);
    console.error(isExplained ? error.message : error);
    if (process.argv.includes("--json") && isExplained) {
      console.log(JSON.stringify({ ok: false, error: error.message }));
    }
    process.exitCode = EXIT.finding;
  }
}
