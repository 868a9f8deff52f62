import { type Logger, pino } from "pino";
import type { NONE, Topic } from "../../schema/topics.js";
import { type Config, calendar } from "./config.js";
import { ensureFolder } from "./disk/durable.js";
import { throwAsDiskRefusal } from "./errors.js";
import { Store } from "./store/store.js";
import { Recaller } from "./recall/recaller.js";
import { Recent } from "./maps.js";
import { SearchIndex } from "./search/search-index.js";
import { ownSecrets } from "./own-secrets.js";

const BOOKMARKS_KEPT = 1_000;

/** Where a memory stands in the list. */
export interface ListPlace {
  topic: Topic | typeof NONE;
  id: number;
}

/** What the server and every command work with. Opening starts no thread and reads no memory. */
export interface Services {
  config: Config;
  log: Logger;
  store: Store;
  recaller: Recaller;
  searchIndex: SearchIndex;
  // A later page is asked for by its number alone, which does not say whether the pages have moved.
  /** Which lines stood on which page when a client last woke. */
  wakeLayouts: Recent<string>;
  /** What the log held, and the day, at a list's first page, and where each of its pages starts. */
  listBookmarks: Recent<{ count: number; day: string; starts: ListPlace[] }>;
  /** Set by a server that does compressions through the owner's own model. */
  summariser?: { nudge: () => void; waitedInVain: () => void; readonly isStalled: boolean };
  today: () => string;
  ownSecrets: () => string[];
  close: () => Promise<void>;
}

/** What a client with only these topics works with. Without topics, it has them all. */
export function limitedTo(services: Services, topics: readonly Topic[] | undefined): Services {
  return topics ? { ...services, store: services.store.limitedTo(topics) } : services;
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
  await ensureFolder(config.MEMORY_DIR).catch(throwAsDiskRefusal);
  const today = calendar(config.APOCRYPHA_TIME_ZONE);
  const store = new Store(config.MEMORY_DIR, today);
  const recaller = new Recaller(config.MEMORY_DIR);
  const searchIndex = new SearchIndex(config.MEMORY_DIR);
  let secrets: string[] | undefined;
  return {
    config,
    log,
    store,
    recaller,
    searchIndex,
    wakeLayouts: new Recent(BOOKMARKS_KEPT),
    listBookmarks: new Recent(BOOKMARKS_KEPT),
    today,
    ownSecrets: () => (secrets ??= ownSecrets(config)),
    close: async () => {
      await Promise.all([recaller.close(), searchIndex.close(), store.close()]);
    },
  };
}
