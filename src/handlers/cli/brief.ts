import type { Command } from "commander";
import { brief } from "../tools/brief.js";
import { JSON_OPTION, type JsonOption, report, withServices } from "./run.js";

export function addBriefCommand(program: Command): void {
  program
    .command("brief")
    .description("Print what a start-up hook gets: the pins, what is due and the newest memories")
    .option(...JSON_OPTION)
    .action(async (options: JsonOption) => {
      const text = await withServices(brief);
      report(options, { ok: true, text }, [text]);
    });
}
