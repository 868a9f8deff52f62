// The owner's page on a small and a large store.
import { ACCESS_KEY } from "../../test/support/process.js";
import { RARE_WORD } from "./data.js";
import { interleave, ms, printTable } from "./measure.js";
import { sealedStore, serve } from "./subjects.js";

const PATHS = ["/", "/memories", "/memories/150", `/memories?q=${RARE_WORD}`, "/health"];

async function reader(count: number): Promise<(path: string) => Promise<string>> {
  const { base } = await serve(await sealedStore(count));
  const body = new URLSearchParams({ access_key: ACCESS_KEY });
  const { headers } = await fetch(base, { method: "POST", body, redirect: "manual" });
  const [cookie = ""] = headers.get("set-cookie")?.split(";") ?? [];
  return async (path) => {
    const response = await fetch(base + path, { headers: { cookie } });
    if (!cookie || !response.ok) throw new Error(`${path} was refused`);
    return response.text();
  };
}

export async function measurePage(): Promise<void> {
  const readers = [await reader(1_000), await reader(100_000)];
  // A search waits for the index, so nothing is timed while that is being built.
  for (const read of readers) await read(`/memories?q=${RARE_WORD}`);
  const rows = [["Page", "1,000 memories", "100,000 memories", "Ratio"]];
  for (const path of PATHS) {
    const contenders = readers.map((read) => () => read(path));
    const [small = NaN, large = NaN] = await interleave(45, contenders);
    rows.push([`\`${path}\``, ms(small), ms(large), (large / small).toFixed(1)]);
  }
  printTable("The owner's page, median of 45 requests", rows);
}
