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
  /** The refusal's command, for a terminal. */
  command?: string;
}

const UNEXPECTED =
  "The server hit an unexpected error. Try once more; if it repeats, tell the owner to look at the server's log.";
const READ_ONLY =
  "The owner gave this connection read-only access, so it cannot save or change anything. If something should be saved, tell the owner, who can do it or allow writing on Apocrypha's Access page.";

/** What a caller is told of the server. */
export interface Offer {
  instructions: string;
  listed: AdvertisedTool[];
}

interface Access {
  isReadOnly?: boolean;
}

/** The one rule of read-only access. A tool that does not say that it only reads is closed. */
function mayUse({ isReadOnly }: Access, tool: AdvertisedTool): boolean {
  return !isReadOnly || tool.annotations.readOnlyHint === true;
}

/** The tools, for every caller: it parses arguments and turns any failure into a safe reply. */
export class Toolbox<Context extends Access> {
  readonly advertised: AdvertisedTool[] = [];
  private readonly instructions: string;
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
        if (!mayUse(context, advertised)) throw new Refusal(`Nothing was done. ${READ_ONLY}`);
        const parsed = parseArguments(input, given);
        if (parsed.success) return handle(parsed.data, context);
        const takes = Object.keys(input.shape).join(", ");
        throw new Refusal(
          `${describeIssues(parsed.error)} Nothing was done. Call ${advertised.name} again; it takes: ${takes}.`,
        );
      });
    }, handlers);
  }

  has(name: string): boolean {
    return this.runners.has(name);
  }

  offerTo(access: Access): Offer {
    return {
      instructions: access.isReadOnly ? `${this.instructions} ${READ_ONLY}` : this.instructions,
      listed: this.advertised.filter((tool) => mayUse(access, tool)),
    };
  }

  async call(name: string, given: object, context: Context): Promise<ToolReply> {
    const run = this.runners.get(name);
    if (!run) throw new RangeError("No such tool");
    try {
      return { text: await run(given, context), isError: false };
    } catch (error) {
      if (error instanceof DiskRefusal) this.log.warn({ tool: name }, error.message);
      if (error instanceof Refusal) {
        return { text: error.message, isError: true, command: error.command };
      }
      this.log.error({ tool: name, error: describeForLog(error) }, "A tool failed");
      return { text: UNEXPECTED, isError: true };
    }
  }
}
