import { createRequire } from "node:module";

const { version, engines } = createRequire(import.meta.url)("#package") as {
  version: string;
  engines: { node: string };
};

export const VERSION = version;
export const OLDEST_NODE = engines.node.replace(">=", "");
