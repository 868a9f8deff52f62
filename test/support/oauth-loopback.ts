// Small servers that stand beside ours: a client's callback, a proxy.
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

async function listenOnLoopback(listener?: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, port: (server.address() as AddressInfo).port };
}

/** Gives its origin. Closed when the test ends. */
export async function sideServer(listener: RequestListener) {
  const { server, port } = await listenOnLoopback(listener);
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${port}`;
}

/** For a program that must be told where to put its callback. */
export async function sparePort() {
  const { server, port } = await listenOnLoopback();
  await once(server.close(), "close");
  return String(port);
}
