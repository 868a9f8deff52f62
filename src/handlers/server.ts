import { originOf } from "../runtime/config.js";
import { describeForLog } from "../runtime/errors.js";
import { listen } from "../runtime/http/listen.js";
import { startMirror } from "../runtime/mirror/background.js";
import { ensureSecrets } from "../runtime/own-secrets.js";
import type { Services } from "../runtime/services.js";
import { createApp } from "./app.js";
import { startSummariser } from "./summariser/background.js";

export interface RunningServer {
  port: number;
  origin: string;
  /** Finishes the requests in hand. The caller closes the services. */
  close: () => Promise<void>;
}

/** Listens, then starts the background work, none of which delays the first answer. */
export async function startServer(services: Services): Promise<RunningServer> {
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
