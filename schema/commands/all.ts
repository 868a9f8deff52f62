// Every command but the tools', which schema/tools.ts declares. src/handlers/cli/table.ts gives
// each its handler.
import { accessCommands } from "./access.js";
import { type CommandDefinition, type InputOf, json } from "./define.js";
import { healthCommands } from "./health.js";
import { jobCommands } from "./jobs.js";
import { transferCommands } from "./transfer.js";

/** A name of two words follows its first word's command, as "clients add" follows "clients". */
export const commands = {
  serve: { summary: "Run the server", opens: "nothing", options: {} },
  ...accessCommands,
  brief: {
    summary: "Print what a start-up hook gets: the pins, what is due and the newest memories",
    opens: "memory",
    options: { json },
  },
  ...transferCommands,
  ...healthCommands,
  ...jobCommands,
} satisfies Record<string, CommandDefinition>;

export type CommandName = keyof typeof commands;
export type Input<Name extends CommandName> = InputOf<(typeof commands)[Name]>;
