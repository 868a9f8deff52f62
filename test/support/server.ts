// The server in this process, on a real socket.
import { onTestFinished } from "vitest";
import { startServer } from "../../src/handlers/server.js";
import { servicesFor } from "./memory.js";
import { SECRETS } from "./process.js";
import { tempFolder } from "./stores.js";

export async function launch(dir: string, env: Record<string, string> = {}) {
  const logs: string[] = [];
  const services = await servicesFor(dir, { ...SECRETS, ...env }, logs);
  const server = await startServer(services);
  let closed: Promise<void> | undefined;
  const close = () => (closed ??= server.close().then(services.close));
  return { dir, services, logs, close, base: `http://127.0.0.1:${server.port}` };
}

/** Closed when the test ends. */
export async function testServer(dir = tempFolder(), env: Record<string, string> = {}) {
  const server = await launch(dir, env);
  onTestFinished(server.close);
  return server;
}
