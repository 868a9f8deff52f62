import { health, mcp } from "../../schema/http.js";
import { VERSION } from "../../schema/version.js";
import { Clients } from "../runtime/auth/clients.js";
import { Grants } from "../runtime/auth/grants.js";
import { OwnerKey } from "../runtime/auth/owner-key.js";
import { Refusal } from "../runtime/errors.js";
import { createHttpApp, jsonResponse } from "../runtime/http/app.js";
import { Gate } from "../runtime/http/gate.js";
import type { App } from "../runtime/http/listen.js";
import { mountMcp } from "../runtime/http/mcp-route.js";
import { mountOAuth } from "../runtime/http/oauth-routes.js";
import type { Secrets } from "../runtime/own-secrets.js";
import type { Services } from "../runtime/services.js";
import { mcpTools } from "./mcp-tools.js";
import { approve, authorize } from "./oauth/authorize.js";
import { register } from "./oauth/register.js";
import { revoke, token } from "./oauth/token.js";
import { mountTextRoutes } from "./text-routes.js";
import { mountOwnerPage } from "./web/routes.js";
import { errorPage } from "./web/parts/layout.js";
import { failurePage, mountPublicPages } from "./web/public.js";

/** Damaged grants do not stop the static token, so they are reported and the server starts. */
function reportDamage(clients: Clients, { log }: Services): void {
  try {
    clients.grants();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    log.error(error.message);
  }
}

/** Every route of the server. */
export function createApp(services: Services, secrets: Secrets, origin: string): App {
  const { config, log, store } = services;
  const app = createHttpApp(origin, log, failurePage);
  const clients = new Clients(config.MEMORY_DIR, origin + mcp.path);
  const grants = new Grants(clients, config.OAUTH_REFRESH_GRACE_SECONDS, log);
  const ownerKey = new OwnerKey(secrets.accessKey);
  reportDamage(clients, services);

  app.get(health.path, async () => {
    const ok = await store.takesWrites();
    return jsonResponse(ok ? 200 : 503, { ok, version: VERSION });
  });

  const site = { origin, services, clients, ownerKey };
  mountOAuth(app, { ...site, grants }, { register, authorize, approve, token, revoke }, errorPage);
  mountOwnerPage(app, site, secrets.accessKey);
  mountPublicPages(app);

  const gate = new Gate(origin, secrets.bearerToken, grants, log);
  mountMcp(app, gate, config.MCP_ALLOWED_ORIGINS, mcpTools(services, clients.activity));
  mountTextRoutes(app, gate, services, clients.activity);

  return Object.assign(app, { close: () => clients.activity.save() });
}
