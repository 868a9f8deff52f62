import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { mcp } from "../../../schema/http.js";
import { commandPrefix } from "../../runtime/invocation.js";
import { type Services, serverLog } from "../../runtime/services.js";
import { withServices } from "./open.js";
import type { Handler } from "./terminal.js";

/** Left alone, V8 lets garbage grow to several times the live heap on a machine with much memory. */
const SMALL_HEAP = ["--semi-space-growth-factor=1", "--heap-growing-percent=30"];

async function runServer(services: Services): Promise<void> {
  for (const flag of SMALL_HEAP) setFlagsFromString(flag);
  const stopped = Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  // Loaded once the flags are set, so that loading does not grow the heap either.
  const { startServer } = await import("../server.js");
  const { port, origin, close } = await startServer(services);
  services.log.info(
    { port },
    `Listening at ${origin}${mcp.path}. To connect an assistant, run: ${commandPrefix(services.config)} connect`,
  );
  await stopped;
  services.log.info("Stopping");
  await close();
}

export const serve: Handler<"serve"> = () => withServices(runServer, serverLog());
