// The tools, called in this process without a socket.
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { callTool } from "../../src/handlers/tools/table.js";
import { loadConfig } from "../../src/runtime/config.js";
import { answerer, type Job, type Setup } from "../../src/runtime/search/answerer.js";
import { SEARCH_LIMITS } from "../../schema/search.js";
import { SearchIndex } from "../../src/runtime/search/search-index.js";
import { openServices, type Services } from "../../src/runtime/services.js";
import { tempFolder } from "./stores.js";

/** At full capacity each index reserves enough to set off a full garbage collection. */
const SMALL = {
  ...SEARCH_LIMITS.capacity,
  memories: 20_000,
  words: 200_000,
  distinctWords: 20_000,
};

/** The real index, on this thread. Starting a thread costs more than most tests do. */
function searchInline(services: Services) {
  const inline = (setup: Setup) => {
    const answer = answerer(setup);
    return { isDead: false, run: async (job: Job) => answer(job), stop: async () => {} };
  };
  services.searchIndex = new SearchIndex(services.store.dir, SMALL, inline);
}

export async function servicesFor(
  dir: string,
  env: Record<string, string> = {},
  logs: string[] = [],
) {
  const log = pino({}, { write: (line) => void logs.push(line) });
  const services = await openServices(loadConfig({ MEMORY_DIR: dir, PORT: "0", ...env }), log);
  searchInline(services);
  return services;
}

/** `call("note", { text })` gives `{ text, isError }`. Closed when the test ends. */
export async function openMemory(dir = tempFolder(), env: Record<string, string> = {}) {
  const logs: string[] = [];
  const services = await servicesFor(dir, env, logs);
  onTestFinished(() => services.close());
  const call = (tool: string, given = {}) =>
    callTool(`apocrypha_${tool}`, given, { services, writer: "test" });
  return { dir, services, logs, call };
}
