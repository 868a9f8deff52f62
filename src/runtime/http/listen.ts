import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type H3, toNodeHandler } from "h3/node";
import { LOOPBACK } from "../../../schema/settings.js";
import { errorCode, Refusal } from "../errors.js";

export interface Listener {
  port: number;
  /** Takes no new requests and finishes those in hand. */
  close: () => Promise<void>;
}

/** `close` runs once the last request has been answered. */
export type App = H3 & { close?: () => Promise<void> };

/** Longer than nginx keeps an idle connection, so that it never reuses one being closed. */
const KEEP_ALIVE_MILLISECONDS = 75_000;
const CLOSING_MILLISECONDS = 10_000;
const IDLE_SWEEP_MILLISECONDS = 20;
const BACKLOG = 2_048;

/** The app is built once the port is known, since URLs may hold it. */
export async function listen(port: number, build: (port: number) => App): Promise<Listener> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MILLISECONDS });
  try {
    await once(server.listen({ port, host: LOOPBACK, backlog: BACKLOG }), "listening");
  } catch (error) {
    const reason = errorCode(error) === "EADDRINUSE" ? "is in use" : "cannot be opened";
    throw new Refusal(`PORT ${port} ${reason}. Stop what holds it, or set PORT to another.`);
  }
  const bound = (server.address() as AddressInfo).port;
  let app: App | undefined;
  const close = async (): Promise<void> => {
    const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MILLISECONDS);
    const deadline = setTimeout(() => server.closeAllConnections(), CLOSING_MILLISECONDS);
    await once(server.close(), "close");
    clearInterval(sweep);
    clearTimeout(deadline);
    await app?.close?.();
  };
  try {
    app = build(bound);
    const handle = toNodeHandler(app);
    server.on("request", (request, response) => void handle(request, response));
  } catch (error) {
    await close();
    throw error;
  }
  return { port: bound, close };
}
