// Every file that we keep beside the log and the tree.
import { activityFromVersion1, storedActivity } from "./activity.js";
import { storedBackups } from "./backup.js";
import { defineJsonFile, type SideFileDefinition } from "./define.js";
import { FILES, storedSecrets } from "./files.js";
import { storedGrants } from "./grants.js";
import { grantsFromVersion1 } from "./grants-v1.js";
import { storedMirror } from "./mirror.js";
import { storedModel } from "./model.js";
import { storedLastLook, storedSessions } from "./page.js";

export const jsonFiles = {
  secrets: defineJsonFile({
    name: "SECRETS.json",
    version: 1,
    inBackups: "withSecrets",
    holds: "The generated static token and access key",
    ifLost: "New ones are generated",
    schema: storedSecrets,
    remedy:
      "Restore it, or delete it to get a new static token and access key. No memory is affected.",
  }),

  grants: defineJsonFile({
    name: "GRANTS.json",
    version: 2,
    inBackups: "withSecrets",
    holds: "Connected clients, what each may do, and hashes of their tokens",
    ifLost: "Clients sign in again",
    schema: storedGrants,
    migrations: { 1: grantsFromVersion1 },
    remedy:
      "Restore it, or delete it and approve each client again. No memory is affected, and the static token still works.",
  }),

  activity: defineJsonFile({
    name: "ACTIVITY.json",
    version: 2,
    inBackups: "never",
    holds: "When each client was last used",
    ifLost: "The times start blank",
    schema: storedActivity,
    migrations: { 1: activityFromVersion1 },
  }),

  sessions: defineJsonFile({
    name: "SESSIONS.json",
    version: 2,
    inBackups: "never",
    holds: "Hashes of your sign-ins to the page",
    ifLost: "You sign in again",
    schema: storedSessions,
    migrations: { 1: storedSessions },
  }),

  lastLook: defineJsonFile({
    name: "LAST_LOOK.json",
    version: 1,
    inBackups: "never",
    holds: "How far you have read what is new on the page",
    ifLost: "Memories show as new again",
    schema: storedLastLook,
  }),

  mirror: defineJsonFile({
    name: "MIRROR.json",
    version: 1,
    inBackups: "never",
    holds: "How far the Google Doc has got, and why it stopped",
    ifLost: "The Doc is read and compared again",
    schema: storedMirror,
    remedy: "Delete it, and the Doc is read and compared again. No memory is affected.",
  }),

  model: defineJsonFile({
    name: "MODEL.json",
    version: 2,
    inBackups: "never",
    holds: "The day's count of requests to your model, and its last failure",
    ifLost: "The count starts at 0",
    schema: storedModel,
    migrations: { 1: storedModel },
    remedy: "Delete it. No memory is affected.",
  }),

  backups: defineJsonFile({
    name: "BACKUPS.json",
    version: 2,
    inBackups: "never",
    holds: "When the last backup was made, and which copies have been checked off the machine",
    ifLost: "Its age is unknown",
    schema: storedBackups,
    migrations: { 1: storedBackups },
  }),
};

export const sideFiles: SideFileDefinition[] = [
  // The layouts of these four are in records.ts.
  {
    name: FILES.seals,
    version: 1,
    inBackups: "always",
    holds: "Each memory's checksum, time and writer",
    ifLost: "Memories are sealed afresh, as another program's",
  },
  {
    name: `${FILES.treeSeals}/`,
    version: 1,
    inBackups: "always",
    holds: "Each summary's checksum, and which of its memories were withdrawn when it was saved",
    ifLost: "Summaries over withdrawn memories are asked for again",
  },
  {
    name: FILES.bookkeeping,
    version: 1,
    inBackups: "always",
    holds: "A copy of each withdrawal and label, which keeps it in force if its record is damaged",
    ifLost: "It is written again from the log",
  },
  {
    name: `${FILES.kept}/`,
    version: 1,
    inBackups: "always",
    holds: "Summaries that wait for an earlier one to be written again",
    ifLost: "Those blocks are compressed again",
  },
  ...Object.values(jsonFiles),
];

/** Anything else that is found in MEMORY_DIR is left alone. */
export const OWN_NAMES = [
  ...Object.values(FILES),
  ...Object.values(jsonFiles).map(({ name }) => name),
];
