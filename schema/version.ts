import { createRequire } from "node:module";

const { version, engines } = createRequire(import.meta.url)("#package") as {
  version: string;
  engines: { node: string };
};

export const VERSION = version;
const OLDEST_NODE = engines.node.replace(">=", "");

/** The one line to say to a Node that is too old. */
export function unsupportedNode(version: string): string | undefined {
  if (version.localeCompare(OLDEST_NODE, "en", { numeric: true }) >= 0) return undefined;
  return `Apocrypha needs Node ${OLDEST_NODE} or later, and this is ${version}. Get one from https://nodejs.org, as docs/deploy.md shows.`;
}
