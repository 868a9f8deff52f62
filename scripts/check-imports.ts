// Holds imports to the direction that docs/architecture.md describes. The linter finds circles,
// also those that run through imports of types.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const BASE = ["schema/", "src/generated/"];
/** A runtime folder's own files and the files directly in src/runtime are always open to it. */
const runtime = (...folders: string[]): string[] => [
  ...BASE,
  ...folders.map((folder) => `src/runtime/${folder}/`),
];
/** Likewise the files directly in src/handlers. */
const edge = (...others: string[]): string[] => [
  ...BASE,
  "src/runtime/",
  ...["operations/", ...others].map((path) => `src/handlers/${path}`),
];

/** The first prefix that matches a file decides what else it may import. */
const ALLOWED: Record<string, string[]> = {
  "schema/": [],
  "codegen/": ["schema/"],
  "src/generated/": ["schema/", "src/runtime/wire.js", "src/runtime/marker-wire.js"],
  "src/runtime/wire.ts": [],
  "src/runtime/marker-wire.ts": [],
  "src/runtime/disk/": runtime(),
  "src/runtime/screening/": runtime("search/text"),
  "src/runtime/jobs/": runtime("disk"),
  "src/runtime/store/": runtime("disk"),
  "src/runtime/auth/": runtime("disk"),
  "src/runtime/http/": runtime("auth"),
  "src/runtime/recall/": runtime("disk", "store"),
  "src/runtime/search/": runtime("disk", "store"),
  "src/runtime/mirror/": runtime("disk", "jobs", "store"),
  "src/runtime/model/": runtime("disk", "jobs", "search/text"),
  "src/runtime/export/": runtime("disk", "store"),
  "src/runtime/import/": runtime("disk", "store", "screening", "export"),
  "src/runtime/backup/": runtime("disk", "store", "auth", "screening", "search/text"),
  "src/runtime/": BASE,
  "src/handlers/operations/": edge(),
  "src/handlers/summariser/": edge(),
  "src/handlers/tools/": edge("summariser/"),
  // The page shows wake's text exactly as an assistant gets it.
  "src/handlers/web/": edge("setups/", "summariser/", "health/", "tools/wake.js"),
  "src/handlers/": [...BASE, "src/runtime/"],
};
const CLOSED_TO_TOOLS = /^(h3|@modelcontextprotocol|node:fs)/;

const STORE = "src/runtime/store/";
/** All that the store shows of itself. Its codecs are its own too. */
const DOOR =
  /^src\/runtime\/store\/(store|view|transaction|lines|repeats|blocks|faults|log\/(memory|log-reader)|damage\/(own-tail|verify|repair)|archive\/\w[\w-]*)\.js$/;
const STORE_CODECS = /^src\/generated\/(records|markers)\.js$/;
const RAW_FILES =
  /\b(view|store)\.(files|chores)\b|\b(files|chores)\b[^=;]*\} = \S*(view|store)\b/i;

function isPastTheDoor(file: string, target: string): boolean {
  if (file.startsWith(STORE)) return false;
  return STORE_CODECS.test(target) || (target.startsWith(STORE) && !DOOR.test(target));
}

function isAllowed(file: string, specifier: string): boolean {
  if (!specifier.startsWith(".")) {
    return !(/^src\/handlers\/(tools|operations)\//.test(file) && CLOSED_TO_TOOLS.test(specifier));
  }
  const target = posix.join(posix.dirname(file), specifier);
  if (isPastTheDoor(file, target)) return false;
  const [layer = "", others = []] =
    Object.entries(ALLOWED).find(([prefix]) => file.startsWith(prefix)) ?? [];
  const isBase = /^src\/\w+\/.+\/$/.test(layer) && posix.dirname(target) === posix.dirname(layer);
  return isBase || [layer, ...others].some((prefix) => target.startsWith(prefix));
}

function complain(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

for (const root of ["schema", "codegen", "src"]) {
  for (const name of readdirSync(root, { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".ts")) continue;
    const file = `${root}/${name.replaceAll("\\", "/")}`;
    const source = readFileSync(file, "utf8");
    const imports = /(?:^(?:import|export|\}).* from |^import |\bimport\()"([^"]+)"/gm;
    for (const [, specifier = ""] of source.matchAll(imports)) {
      if (!isAllowed(file, specifier)) complain(`${file} may not import ${specifier}`);
    }
    if (!file.startsWith(STORE) && RAW_FILES.test(source)) {
      complain(`${file} may not reach the store's files`);
    }
  }
}
