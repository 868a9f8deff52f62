import { type Logger, pino } from "pino";
import { type Config, calendar } from "./config.js";
import { ensureFolder } from "./disk/durable.js";
import { asDiskRefusal } from "./errors.js";
import { Handouts } from "./handouts.js";
import { Store } from "./store/store.js";
import { Recaller } from "./recall/recaller.js";
import { SearchIndex } from "./search/search-index.js";
import { ownSecrets } from "./own-secrets.js";

/** What the server and every command work with. Opening starts no thread and reads no memory. */
export interface Services {
  config: Config;
  log: Logger;
  store: Store;
  recaller: Recaller;
  searchIndex: SearchIndex;
  handouts: Handouts;
  /** Set by a server that does compressions through the owner's own model. */
  summariser?: { nudge: () => void; waitedInVain: () => void; readonly isStalled: boolean };
  today: () => string;
  ownSecrets: () => string[];
  close: () => Promise<void>;
}

/** Commands log only failures, and to stderr, so that their output can be piped. */
export function commandLog(): Logger {
  return pino({ base: undefined, level: "error" }, pino.destination({ fd: 2, sync: true }));
}

export function serverLog(): Logger {
  return pino({
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  });
}

export async function openServices(config: Config, log: Logger): Promise<Services> {
  await ensureFolder(config.MEMORY_DIR).catch((error: unknown) => {
    throw asDiskRefusal(error);
  });
  const store = new Store(config.MEMORY_DIR);
  const recaller = new Recaller(config.MEMORY_DIR);
  const searchIndex = new SearchIndex(store);
  let secrets: string[] | undefined;
  return {
    config,
    log,
    store,
    recaller,
    searchIndex,
    handouts: new Handouts(),
    today: calendar(config.APOCRYPHA_TIME_ZONE),
    ownSecrets: () => (secrets ??= ownSecrets(config)),
    close: async () => {
      await Promise.all([recaller.close(), searchIndex.close(), store.close()]);
    },
  };
}
