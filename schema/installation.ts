/** Where docs/deploy.md puts things on a server. */
export const SERVER = {
  envFile: "/etc/apocrypha.env",
  memoryDir: "/var/lib/apocrypha",
  backupDir: "/var/lib/apocrypha-backups",
} as const;

/** The two ways to start a command, from the package's root. Only a git checkout has deploy/. */
export const ENTRIES = {
  command: "dist/src/handlers/cli/main.js",
  serverCommand: "deploy/apocrypha.js",
} as const;

export const COMMAND_NAME = "apocrypha";
/** MEMORY_DIR as an option, which every shell spells alike. */
export const FOLDER_FLAG = "--memory-dir";
