import { tools } from "../../schema/tools.js";
import type { Activity } from "../runtime/auth/activity.js";
import type { McpTools } from "../runtime/http/mcp-protocol.js";
import type { Services } from "../runtime/services.js";
import { openToolbox } from "./tools/table.js";

/** A read that succeeds is not logged: the line would add a tenth to its time. */
const WRITING_TOOLS = Object.values(tools)
  .filter(({ annotations }) => !annotations.readOnlyHint)
  .map(({ name }) => name);

/** The tools over MCP: each call carries its client's name and limits, and counts as its activity. */
export function mcpTools(services: Services, activity: Activity): McpTools {
  const toolbox = openToolbox(services);
  return {
    has: (tool) => toolbox.has(tool),
    offerTo: (caller) => toolbox.offerTo(caller),
    async call(tool, given, { id, name, isReadOnly, topics }) {
      const started = performance.now();
      if (tool === tools.wake.name) activity.woke(id);
      const reply = await toolbox.call(tool, given, {
        services,
        writer: name,
        clientId: id,
        isReadOnly,
        topics,
        onWrite: (written) => activity.wrote(id, written),
      });
      if (reply.isError || WRITING_TOOLS.includes(tool)) {
        const ms = Math.round(performance.now() - started);
        services.log.info({ tool, client: id, refused: reply.isError, ms }, "Tool call");
      }
      return reply;
    },
  };
}
