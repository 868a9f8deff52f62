import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import type { Files } from "./print.js";

/** Folders that hold nothing but generated files. */
const OWNED_FOLDERS = ["src/generated", "test/generated"];
const BIOME = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");

export function format(files: Files): Files {
  return Object.fromEntries(
    Object.entries(files).map(([path, input]) => {
      if (!/\.(ts|json|md)$/.test(path)) return [path, input];
      const command = [BIOME, "format", "--vcs-enabled=false", `--stdin-file-path=${path}`];
      return [path, execFileSync(process.execPath, command, { input, encoding: "utf8" })];
    }),
  );
}

export interface Drift {
  path: string;
  kind: "changed" | "missing" | "orphaned";
}

export function findDrift(files: Files): Drift[] {
  const outdated = Object.entries(files).flatMap(([path, text]): Drift[] => {
    if (!fs.existsSync(path)) return [{ path, kind: "missing" }];
    return fs.readFileSync(path, "utf8") === text ? [] : [{ path, kind: "changed" }];
  });
  const orphans = OWNED_FOLDERS.filter((folder) => fs.existsSync(folder))
    .flatMap((folder) => fs.readdirSync(folder).map((name) => `${folder}/${name}`))
    .filter((path) => !(path in files));
  return [...outdated, ...orphans.map((path): Drift => ({ path, kind: "orphaned" }))];
}

export function mendDrift(files: Files, { path }: Drift): void {
  const text = files[path];
  if (text === undefined) return fs.rmSync(path, { recursive: true });
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
}
