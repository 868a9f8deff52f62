// The servers that are measured. Each is stopped, and its folder removed, by `cleanUp`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Call } from "../../test/support/assistant.js";
import { ACCESS_KEY, cli, serveProcess } from "../../test/support/process.js";
import { makeFolder, removeFolder } from "../../test/support/stores.js";
import { makeStore, memoryOf } from "./data.js";
import { callerOf, printTable } from "./measure.js";

export interface Server {
  dir: string;
  base: string;
  call: Call;
  pid: number | undefined;
}

/** A server whose store began with `size` memories. */
export type Subject = Server & { size: number };

const OBSERVATIONS_PER_ENTITY = 100;
const chores: (() => unknown)[] = [];

export function scratch(dir = makeFolder()): string {
  chores.push(() => removeFolder(dir));
  return dir;
}

/** As one that has been in use: verify seals its memories and summaries, so no timed server has to. */
export async function sealedStore(count: number): Promise<string> {
  const dir = scratch(await makeStore(count));
  const { code, stdout, stderr } = await cli(dir, ["verify"]);
  if (code !== 0) throw new Error(stdout + stderr);
  return dir;
}

/** Apocrypha, or one of the scripts beside this file. */
export async function serve(dir: string, script?: string): Promise<Server> {
  const path = script && fileURLToPath(new URL(script, import.meta.url));
  const command = path ? [process.execPath, path, "serve"] : undefined;
  const { base, child, stop } = await serveProcess(dir, {}, command);
  chores.push(stop);
  return { dir, base, call: callerOf(`${base}/mcp`), pid: child.pid };
}

/** Signs in to the page, and gives a function that opens one of its paths. */
export async function ownerOf({ base }: Server): Promise<(path: string) => Promise<void>> {
  const body = new URLSearchParams({ access_key: ACCESS_KEY });
  const { headers } = await fetch(base, { method: "POST", body, redirect: "manual" });
  const [cookie = ""] = headers.get("set-cookie")?.split(";") ?? [];
  return async (path) => {
    const response = await fetch(base + path, { headers: { cookie } });
    if (!cookie || !response.ok) throw new Error(`${path} was refused`);
    await response.text();
  };
}

export function printBySize(title: string, subjects: Subject[], rows: string[][]): void {
  printTable(title, [
    ["Memories", ...subjects.map(({ size }) => size.toLocaleString("en"))],
    ...rows,
  ]);
}

/** The official memory server, over stdio, which is all that it speaks. */
export async function serveOfficial(count: number): Promise<Client> {
  const file = join(scratch(), "memory.jsonl");
  const entities = Array.from({ length: count / OBSERVATIONS_PER_ENTITY }, (_, index) => {
    const observations = Array.from(
      { length: OBSERVATIONS_PER_ENTITY },
      (_, offset) => memoryOf(index * OBSERVATIONS_PER_ENTITY + offset, count).text,
    );
    return JSON.stringify({ type: "entity", name: `e${index}`, entityType: "notes", observations });
  });
  fs.writeFileSync(file, entities.join("\n"));
  const bin = createRequire(import.meta.url).resolve(
    "@modelcontextprotocol/server-memory/dist/index.js",
  );
  const client = new Client({ name: "bench", version: "1" });
  const env = { MEMORY_FILE_PATH: file };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [bin], env, stderr: "ignore" }),
  );
  chores.push(() => client.close());
  return client;
}

/** Started by a waiting shell, since forking this large process takes longer than ripgrep does. */
export function ripgrepOn(file: string, pattern: string): () => Promise<void> {
  const loop = 'while read -r _; do rg -ic -- "$0" "$1" || echo failed; done';
  const { stdin, stdout } = spawn("sh", ["-c", loop, pattern, file]);
  chores.push(() => stdin.end());
  return async () => {
    stdin.write("\n");
    const [count] = await once(stdout, "data");
    if (!Number(String(count))) throw new Error("The benchmark needs ripgrep (rg) on the PATH.");
  };
}

export async function cleanUp(): Promise<void> {
  for (const chore of chores.splice(0).reverse()) await chore();
}
