import type { Logger } from "pino";
import { parseArguments } from "../../schema/define.js";
import { instructions, naming } from "../../schema/tools.js";
import { describeIssues } from "../../schema/values.js";
import { registerTools, type ToolHandlers } from "../generated/tools.js";
import { DiskRefusal, describeForLog, Refusal } from "./errors.js";
import type { AdvertisedTool } from "./wire.js";

export interface ToolReply {
  text: string;
  isError: boolean;
}

const UNEXPECTED =
  "The server hit an unexpected error. Try once more; if it repeats, tell the owner to look at the server's log.";

/** The tools, for every caller: it parses arguments and turns any failure into a safe reply. */
export class Toolbox<Context> {
  readonly advertised: AdvertisedTool[] = [];
  readonly instructions: string;
  private readonly runners = new Map<
    string,
    (given: object, context: Context) => Promise<string>
  >();

  constructor(
    handlers: ToolHandlers<Context>,
    owner: string,
    private readonly log: Logger,
  ) {
    this.instructions = naming(owner, instructions);
    registerTools<Context>(({ input, handle, advertised }) => {
      this.advertised.push({ ...advertised, description: naming(owner, advertised.description) });
      this.runners.set(advertised.name, (given, context) => {
        const parsed = parseArguments(input, given);
        if (parsed.success) return handle(parsed.data, context);
        const takes = Object.keys(input.shape).join(", ");
        throw new Refusal(
          `${describeIssues(parsed.error)} Nothing was done. Call ${advertised.name} again; it takes: ${takes}.`,
        );
      });
    }, handlers);
  }

  async call(name: string, given: object, context: Context): Promise<ToolReply> {
    const run = this.runners.get(name);
    if (!run) throw new RangeError("No such tool");
    try {
      return { text: await run(given, context), isError: false };
    } catch (error) {
      if (error instanceof DiskRefusal) this.log.warn({ tool: name }, error.message);
      if (error instanceof Refusal) return { text: error.message, isError: true };
      this.log.error({ tool: name, error: describeForLog(error) }, "A tool failed");
      return { text: UNEXPECTED, isError: true };
    }
  }
}
