import { instructions, naming, tools } from "../../schema/tools.js";
import { registeredTools } from "../generated/tools.js";
import type { Activity } from "../runtime/auth/activity.js";
import type { McpTools } from "../runtime/http/mcp.js";
import type { Services } from "../runtime/services.js";
import { callTool, limitedNotice, READ_ONLY, whyClosed } from "./tools/table.js";

/** The tools over MCP: each call carries its client's name and limits, and counts as its activity. */
export function mcpTools(services: Services, activity: Activity): McpTools {
  const named = (text = ""): string => naming(services.config.APOCRYPHA_OWNER, text);
  return {
    has: (tool) => registeredTools.has(tool),
    offerTo(caller) {
      const { isReadOnly, topics } = caller;
      const told = [named(instructions), isReadOnly && READ_ONLY, topics && limitedNotice(topics)];
      const listed = [...registeredTools.values()]
        .filter(({ key }) => !whyClosed(key, caller))
        .map(({ advertised }) => ({ ...advertised, description: named(advertised.description) }));
      return { instructions: told.filter(Boolean).join(" "), listed };
    },
    async call(tool, given, { id, name, isReadOnly, topics }) {
      const started = performance.now();
      if (tool === tools.wake.name) activity.woke(id);
      const reply = await callTool(tool, given, {
        services,
        writer: name,
        clientId: id,
        isReadOnly,
        topics,
        onWrite: (written) => activity.wrote(id, written),
      });
      // A read that succeeds is not logged: the line would add a tenth to its time.
      if (reply.isError || !registeredTools.get(tool)?.advertised.annotations?.readOnlyHint) {
        const ms = Math.round(performance.now() - started);
        services.log.info({ tool, client: id, refused: reply.isError, ms }, "Tool call");
      }
      return reply;
    },
  };
}
