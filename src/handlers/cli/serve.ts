import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { mcp } from "../../../schema/http.js";
import { commandPrefix } from "../../runtime/invocation.js";
import { type Services, serverLog } from "../../runtime/services.js";
import { withServices } from "./run.js";

/** Left alone, V8 lets garbage grow to several times the live heap on a machine with much memory. */
const SMALL_HEAP = ["--semi-space-growth-factor=1", "--heap-growing-percent=30"];

async function serve(services: Services): Promise<void> {
  for (const flag of SMALL_HEAP) setFlagsFromString(flag);
  const stopped = Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  // Loaded here so that other commands start quickly.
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

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("Run the server")
    .action(() => withServices(serve, serverLog()));
}
