import type { Logger } from "pino";
import { parseArguments } from "../../schema/define.js";
import { instructions, naming, tools } from "../../schema/tools.js";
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
  topics?: readonly string[];
}

const NEED_ALL_TOPICS = Object.values(tools)
  .filter((tool) => tool.needsAllTopics)
  .map(({ name }) => name);

function limitedNotice(topics: readonly string[]): string {
  return `The owner limited this connection to these topics: ${topics.join(", ")}. It has no compressions to do, and should save nothing on other topics.`;
}

/** Why the caller may not use a tool. One that does not say that it only reads counts as writing. */
function whyClosed({ isReadOnly, topics }: Access, tool: AdvertisedTool): string | undefined {
  if (isReadOnly && tool.annotations.readOnlyHint !== true) return READ_ONLY;
  return topics && NEED_ALL_TOPICS.includes(tool.name) ? limitedNotice(topics) : undefined;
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
    /** Narrows a context to what its caller may see. */
    confine: (context: Context) => Context,
  ) {
    this.instructions = naming(owner, instructions);
    registerTools<Context>(({ input, handle, advertised }) => {
      this.advertised.push({ ...advertised, description: naming(owner, advertised.description) });
      this.runners.set(advertised.name, (given, context) => {
        const why = whyClosed(context, advertised);
        if (why) throw new Refusal(`Nothing was done. ${why}`);
        const parsed = parseArguments(input, given);
        if (parsed.success) return handle(parsed.data, confine(context));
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
    const limits = [access.isReadOnly && READ_ONLY, access.topics && limitedNotice(access.topics)];
    return {
      instructions: [this.instructions, ...limits].filter(Boolean).join(" "),
      listed: this.advertised.filter((tool) => !whyClosed(access, tool)),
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
