import type { H3 } from "h3/node";
import { health, mcp } from "../../schema/http.js";
import { tools } from "../../schema/tools.js";
import { VERSION } from "../../schema/version.js";
import { Clients } from "../runtime/auth/clients.js";
import { Grants } from "../runtime/auth/grants.js";
import { OwnerKey } from "../runtime/auth/owner-key.js";
import { Refusal } from "../runtime/errors.js";
import { createHttpApp, jsonResponse } from "../runtime/http/app.js";
import { mcpProtocol } from "../runtime/http/mcp-protocol.js";
import { mountMcp } from "../runtime/http/mcp-route.js";
import { mountOAuth } from "../runtime/http/oauth-routes.js";
import type { Secrets } from "../runtime/secrets.js";
import type { Services } from "../runtime/services.js";
import { approve, authorize } from "./oauth/authorize.js";
import { callerCheck } from "./oauth/callers.js";
import type { OAuthContext } from "./oauth/context.js";
import { register } from "./oauth/register.js";
import { revoke } from "./oauth/revoke.js";
import { token } from "./oauth/token.js";
import { mountOwnerPage } from "./web/owner/routes.js";
import { errorPage } from "./web/kit/layout.js";
import { openToolbox } from "./tools/table.js";

const DEEDS: Record<string, "woke" | "wrote"> = {
  [tools.wake.name]: "woke",
  [tools.note.name]: "wrote",
};

/** A read that succeeds is not logged: the line would add a tenth to its time. */
const WRITING_TOOLS = Object.values(tools)
  .filter(({ annotations }) => !annotations.readOnlyHint)
  .map(({ name }) => name);

/** Damaged grants stop OAuth clients only, so they are reported and the server starts. */
function reportDamage(clients: Clients, { log }: Services): void {
  try {
    clients.file.current();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    log.error(error.message);
  }
}

/** Every route of the server. */
export function createApp(services: Services, secrets: Secrets, origin: string): H3 {
  const { config, log, store } = services;
  const app = createHttpApp(origin, log);
  const toolbox = openToolbox(services);
  const clients = new Clients(config.MEMORY_DIR);
  const grants = new Grants(
    clients.file,
    origin + mcp.path,
    config.OAUTH_REFRESH_GRACE_SECONDS,
    log,
  );
  const ownerKey = new OwnerKey(secrets.accessKey);
  reportDamage(clients, services);

  app.get(health.path, async () => {
    const ok = await store.takesWrites();
    return jsonResponse(ok ? 200 : 503, { ok, version: VERSION });
  });

  mountOAuth<OAuthContext>(app, {
    origin,
    log,
    handlers: { register, authorize, approve, token, revoke },
    contextFor: (request) => ({ request, origin, log, clients, grants, ownerKey }),
    errorPage,
  });

  mountOwnerPage(app, { origin, services, toolbox, clients, ownerKey });

  mountMcp(app, {
    origin,
    moreOrigins: config.MCP_ALLOWED_ORIGINS,
    authenticate: callerCheck(secrets.bearerToken, grants, log),
    answer: mcpProtocol({
      instructions: toolbox.instructions,
      advertised: toolbox.advertised,
      async call(tool, given, caller) {
        const started = performance.now();
        const reply = await toolbox.call(tool, given, { services, writer: caller.name });
        const ms = Math.round(performance.now() - started);
        if (reply.isError || WRITING_TOOLS.includes(tool)) {
          log.info({ tool, client: caller.id, refused: reply.isError, ms }, "Tool call");
        }
        const deed = DEEDS[tool];
        if (deed && !reply.isError) clients.activity.record(caller.id, deed);
        return reply;
      },
    }),
  });

  return app;
}
