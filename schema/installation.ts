/** Where docs/deploy.md puts things on a server. */
export const SERVER = {
  envFile: "/etc/apocrypha.env",
  memoryDir: "/var/lib/apocrypha",
} as const;

/** Within the package. The wrapper is only in a checkout. */
export const ENTRIES = {
  command: "dist/src/handlers/cli/main.js",
  wrapper: "deploy/apocrypha.js",
} as const;

export const COMMAND_NAME = "apocrypha";
/** MEMORY_DIR as an option, which every shell spells alike. */
export const FOLDER_FLAG = "--memory-dir";
