// The tools, called in this process without a socket.
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { openToolbox } from "../../src/handlers/tools/table.js";
import { loadConfig } from "../../src/runtime/config.js";
import { openServices } from "../../src/runtime/services.js";
import { tempFolder } from "./stores.js";

export function servicesFor(dir: string, env: Record<string, string> = {}, logs: string[] = []) {
  const log = pino({}, { write: (line) => void logs.push(line) });
  return openServices(loadConfig({ MEMORY_DIR: dir, PORT: "0", ...env }), log);
}

/** `call("note", { text })` gives `{ text, isError }`. Closed when the test ends. */
export async function openMemory(dir = tempFolder(), env: Record<string, string> = {}) {
  const logs: string[] = [];
  const services = await servicesFor(dir, env, logs);
  onTestFinished(() => services.close());
  const toolbox = openToolbox(services);
  const call = (tool: string, given = {}) =>
    toolbox.call(`apocrypha_${tool}`, given, { services, writer: "test" });
  return { dir, services, logs, call };
}
