import type { H3 } from "h3/node";
import { WRITERS } from "../../schema/files.js";
import { health } from "../../schema/http.js";
import { VERSION } from "../../schema/version.js";
import { isSameSecret } from "../runtime/auth/same-secret.js";
import { createHttpApp, jsonResponse } from "../runtime/http/app.js";
import { mcpProtocol } from "../runtime/http/mcp-protocol.js";
import { type Caller, mountMcp } from "../runtime/http/mcp-route.js";
import type { Secrets } from "../runtime/secrets.js";
import type { Services } from "../runtime/services.js";
import { openToolbox } from "./tools/table.js";

const STATIC_CALLER: Caller = { id: "static", name: WRITERS.staticToken };

/** Every route of the server. */
export function createApp(services: Services, secrets: Secrets, origin: string): H3 {
  const { config, log, store } = services;
  const app = createHttpApp(origin, log);
  const toolbox = openToolbox(services);

  app.get(health.path, async () => {
    const ok = await store.takesWrites();
    return jsonResponse(ok ? 200 : 503, { ok, version: VERSION });
  });

  mountMcp(app, {
    origin,
    moreOrigins: config.MCP_ALLOWED_ORIGINS,
    authenticate: (token) => (isSameSecret(token, secrets.bearerToken) ? STATIC_CALLER : undefined),
    answer: mcpProtocol({
      instructions: toolbox.instructions,
      advertised: toolbox.advertised,
      async call(tool, given, caller) {
        const started = performance.now();
        const reply = await toolbox.call(tool, given, { services, writer: caller.name });
        const ms = Math.round(performance.now() - started);
        log.info({ tool, client: caller.id, refused: reply.isError, ms }, "Tool call");
        return reply;
      },
    }),
  });

  return app;
}
