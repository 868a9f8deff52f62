import { Command, CommanderError, InvalidArgumentError } from "commander";
import { type CommandName, commands } from "../../../schema/commands/all.js";
import type { CommandDefinition } from "../../../schema/commands/define.js";
import { COMMAND_NAME, FOLDER_FLAG } from "../../../schema/installation.js";
import { tools } from "../../../schema/tools.js";
import { VERSION } from "../../../schema/version.js";
import { isFolder } from "../../runtime/disk/is-folder.js";
import { errorCode, Refusal } from "../../runtime/errors.js";
import { declareCommand, declareTool } from "./declare.js";
import { commandConfig, noStoreAt, withServices } from "./open.js";
import { HANDLERS } from "./table.js";
import { EXIT, withCommand } from "./terminal.js";

function useFolder(folder: string): void {
  // An empty setting counts as unset, which would open the default memory instead.
  if (folder.trim() === "") throw new InvalidArgumentError("Name a folder.");
  process.env.MEMORY_DIR = folder;
}

async function runCommand(name: CommandName, input: object): Promise<void> {
  // The table's type has matched each handler to its declaration.
  const handle = (await HANDLERS[name]()) as (...given: object[]) => Promise<void>;
  const { opens }: CommandDefinition = commands[name];
  if (opens === "nothing") return handle(input);
  const { MEMORY_DIR: dir } = commandConfig();
  if (opens === "existing memory" && !isFolder(dir)) throw new Refusal(noStoreAt(dir));
  return withServices((services) => handle(services, input));
}

function explain(error: unknown, { json }: { json?: boolean }): void {
  process.exitCode = EXIT.finding;
  // The owner runs commands on their own machine, so a system error may name its path.
  const isExplained = error instanceof Refusal || (error instanceof Error && "syscall" in error);
  if (!isExplained) return console.error(error);
  const command = error instanceof Refusal ? error.command : undefined;
  console.error(withCommand(error.message, command));
  if (json) console.log(JSON.stringify({ ok: false, error: error.message, command }));
}

function declareProgram(): Command {
  const program = new Command(COMMAND_NAME)
    .description("One person's append-only memory, shared by assistants over MCP.")
    .version(VERSION)
    .option(`${FOLDER_FLAG} <folder>`, "the memory's folder, in place of MEMORY_DIR", useFolder)
    .showHelpAfterError("Add --help for usage.")
    .exitOverride();

  for (const name of Object.keys(commands) as CommandName[]) {
    declareCommand(program, name, commands[name], (input) =>
      runCommand(name, input).catch((error: unknown) => explain(error, input)),
    );
  }
  for (const [name, tool] of Object.entries(tools)) {
    declareTool(program, name, tool, async (call) => {
      const { runTool } = await import("./tools.js");
      const running = withServices((services) => runTool(services, tool.name, call));
      await running.catch((error: unknown) => explain(error, call));
    });
  }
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
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
  }
}
