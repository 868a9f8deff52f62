import { health, mcp } from "../../schema/http.js";
import { VERSION } from "../../schema/version.js";
import { Clients } from "../runtime/auth/clients.js";
import { OwnerKey } from "../runtime/auth/owner-key.js";
import { originOf } from "../runtime/config.js";
import { describeForLog, refusalOf } from "../runtime/errors.js";
import { createHttpApp, jsonResponse } from "../runtime/http/app.js";
import { Gate } from "../runtime/http/gate.js";
import { type App, type Listener, listen } from "../runtime/http/listen.js";
import { mountMcp } from "../runtime/http/mcp.js";
import { startMirror } from "../runtime/mirror/background.js";
import { ensureSecrets, type Secrets } from "../runtime/own-secrets.js";
import type { Services } from "../runtime/services.js";
import { mcpTools } from "./mcp-tools.js";
import { mountOAuth } from "./oauth/routes.js";
import { startSummariser } from "./summariser/background.js";
import { mountTextRoutes } from "./text-routes.js";
import { failurePage, mountPublicPages } from "./web/public.js";
import { mountOwnerPage } from "./web/routes.js";

/** Every route of the server. */
function createApp(services: Services, secrets: Secrets, origin: string): App {
  const { config, log, store } = services;
  const app = createHttpApp(origin, log, failurePage);
  const clients = new Clients(config.MEMORY_DIR, origin + mcp.path);
  try {
    clients.grants();
  } catch (error) {
    // Damaged grants do not stop the static token, so they are reported and the server starts.
    log.error(refusalOf(error).message);
  }

  app.get(health.path, async () => {
    const ok = await store.takesWrites();
    return jsonResponse(ok ? 200 : 503, { ok, version: VERSION });
  });

  const site = { origin, services, clients, ownerKey: new OwnerKey(secrets.accessKey) };
  mountOAuth(app, site);
  mountOwnerPage(app, site, secrets.accessKey);
  mountPublicPages(app);

  const gate = new Gate(origin, secrets.bearerToken, clients, log);
  mountMcp(app, gate, config.MCP_ALLOWED_ORIGINS, mcpTools(services, clients.activity));
  mountTextRoutes(app, gate, services, clients.activity);

  return Object.assign(app, { close: () => clients.activity.save() });
}

/**
 * Listens, then starts the background work, none of which delays the first answer.
 * The caller closes the services.
 */
export async function startServer(services: Services): Promise<Listener & { origin: string }> {
  const { config, log, store } = services;
  const secrets = await ensureSecrets(config);
  const listener = await listen(config.PORT, (port) =>
    createApp(services, secrets, originOf(config, port)),
  );
  store.view().then(
    ({ fault }) => fault && log.error(fault.message),
    (error: unknown) => log.error({ error: describeForLog(error) }, "The store cannot be read"),
  );
  store.read((view) => services.searchIndex.start(view)).catch(() => {});
  const jobs = [startMirror(config, store, log), startSummariser(services)];
  const close = async (): Promise<void> => {
    await Promise.all([listener.close(), ...jobs.map((job) => job.close())]);
  };
  return { port: listener.port, origin: originOf(config, listener.port), close };
}
