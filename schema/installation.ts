/** Where docs/deploy.md puts things on a server. */
export const SERVER = {
  envFile: "/etc/apocrypha.env",
  memoryDir: "/var/lib/apocrypha",
  backupDir: "/var/lib/apocrypha-backups",
} as const;

export const COMMAND_NAME = "apocrypha";
/** MEMORY_DIR as an option, which every shell spells alike. */
export const FOLDER_FLAG = "--memory-dir";
