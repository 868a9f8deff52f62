// The real Claude Code and Codex, offline, with exactly the set-up that `connect` prints.
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { tools } from "../../schema/tools.js";
import { NOTE, SUMMARY } from "../support/agents/model.js";
import { start } from "../support/process.js";
import { linesOf, storeWith, tempFolder } from "../support/stores.js";

const NEWCOMER = fileURLToPath(new URL("../support/agents/newcomer.ts", import.meta.url));
const OFFLINE = ["unshare", "--net", ...(process.getuid() === 0 ? [] : ["--map-root-user"])];
const RENT = "Rent is 1,150 GBP a month.";

test.each([
  ["claude-code", "bash"],
  ["claude-code", "pwsh"],
  ["codex", "bash"],
  ["codex", "pwsh"],
])("%s, set up from %s, starts out knowing the rent, and then notes", async (agent, shell) => {
  const dir = storeWith([`[pin] ${RENT}`, "Paid on the 28th.", "Nights pay more."], {
    settled: false,
  });
  const newcomer = [process.execPath, "--import", "tsx", NEWCOMER, agent, shell, dir, tempFolder()];
  const { code, stdout, stderr } = await start([...OFFLINE, ...newcomer]).finished;
  expect(code, stderr).toBe(0);
  const { up, down } = JSON.parse(stdout);

  const first = JSON.stringify(up.firstRequest);
  expect(first).toContain(`Today is ${new Date().toISOString().slice(0, 10)}.`);
  expect(first).toContain(RENT);
  expect(first).toContain("call apocrypha_wake before you answer");
  // A tool that is hidden behind a search is sent without its description.
  for (const { description } of [tools.wake, tools.note, tools.sleep]) {
    expect(first).toContain(description.slice(0, 20));
  }

  expect(up.called.join(" ").replaceAll("apocrypha_", "")).toBe(
    "note sleep sleep sleep wake forget",
  );
  expect(linesOf(dir).at(-1)).toContain(NOTE);
  expect(up.results.at(-2)).toContain(NOTE);
  // Forget was not allowed, or these would be gone.
  expect(up.results.at(-1)).toMatch(/permission|approv/i);
  expect([...linesOf(dir, "TREE/2"), ...linesOf(dir, "TREE/4")]).toEqual(Array(3).fill(SUMMARY));

  expect(JSON.stringify(down.firstRequest)).toContain("Apocrypha sent no brief (HTTP 000)");
  expect(JSON.stringify(down.firstRequest)).not.toContain(RENT);
});
