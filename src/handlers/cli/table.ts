import type { CommandName } from "../../../schema/commands/all.js";
import type { Handler } from "./terminal.js";

/** Only the command that was typed is loaded, so that it starts quickly. */
export const HANDLERS: { [Name in CommandName]: () => Promise<Handler<Name>> } = {
  serve: async () => (await import("./serve.js")).serve,
  connect: async () => (await import("./clients.js")).connect,
  clients: async () => (await import("./clients.js")).listClients,
  "clients add": async () => (await import("./clients.js")).addClient,
  "clients revoke": async () => (await import("./clients.js")).revokeClient,
  brief: async () => (await import("./brief.js")).printBrief,
  import: async () => (await import("./import.js")).runImport,
  export: async () => (await import("./export.js")).runExport,
  status: async () => (await import("./health.js")).status,
  doctor: async () => (await import("./health.js")).doctor,
  verify: async () => (await import("./damage.js")).verifyStore,
  repair: async () => (await import("./damage.js")).repair,
  backup: async () => (await import("./backup.js")).backup,
  "backup-daily": async () => (await import("./backup.js")).backupDaily,
  "backup-key": async () => (await import("./backup.js")).backupKey,
  restore: async () => (await import("./backup.js")).runRestore,
  compress: async () => (await import("./compress.js")).compress,
  mirror: async () => (await import("./mirror.js")).mirror,
  "google-auth": async () => (await import("./google-auth.js")).googleAuth,
};
