// Holds imports to the direction that docs/architecture.md describes. The linter finds cycles.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const BASE = ["schema/", "src/generated/"];
/** A runtime folder's own files and the files directly in src/runtime are always open to it. */
const runtime = (...folders: string[]): string[] => [
  ...BASE,
  ...folders.map((folder) => `src/runtime/${folder}/`),
];

/** The first prefix that matches a file decides what else it may import. */
const ALLOWED: Record<string, string[]> = {
  "schema/": [],
  "codegen/": ["schema/"],
  "src/generated/": ["schema/", "src/runtime/wire.js", "src/runtime/marker-wire.js"],
  "src/runtime/wire.ts": [],
  "src/runtime/marker-wire.ts": [],
  "src/runtime/disk/": runtime(),
  "src/runtime/memory/": runtime("disk"),
  "src/runtime/auth/": runtime("disk"),
  "src/runtime/http/": runtime("auth"),
  "src/runtime/recall/": runtime("disk", "memory"),
  "src/runtime/search/": runtime("disk", "memory"),
  "src/runtime/mirror/": runtime("disk", "memory"),
  "src/runtime/transfer/": runtime("disk", "memory"),
  "src/runtime/": BASE,
  "src/handlers/": [...BASE, "src/runtime/"],
};
const CLOSED_TO_TOOLS = /^(h3|@modelcontextprotocol|node:fs)/;

function isAllowed(file: string, specifier: string): boolean {
  if (!specifier.startsWith(".")) {
    return !(file.startsWith("src/handlers/tools/") && CLOSED_TO_TOOLS.test(specifier));
  }
  const target = posix.join(posix.dirname(file), specifier);
  const [layer = "", others = []] =
    Object.entries(ALLOWED).find(([prefix]) => file.startsWith(prefix)) ?? [];
  const isRuntimeBase = /^src\/runtime\/.*\/$/.test(layer) && /^src\/runtime\/[^/]+$/.test(target);
  return isRuntimeBase || [layer, ...others].some((prefix) => target.startsWith(prefix));
}

for (const root of ["schema", "codegen", "src"]) {
  for (const name of readdirSync(root, { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".ts")) continue;
    const file = `${root}/${name.replaceAll("\\", "/")}`;
    const imports = /(?:^(?:import|export|\}).* from |^import |\bimport\()"([^"]+)"/gm;
    for (const [, specifier = ""] of readFileSync(file, "utf8").matchAll(imports)) {
      if (isAllowed(file, specifier)) continue;
      console.error(`${file} may not import ${specifier}`);
      process.exitCode = 1;
    }
  }
}
