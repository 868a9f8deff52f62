// The real Claude Code and Codex, offline, with exactly the set-up that `connect` prints.
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { tools } from "../../schema/tools.js";
import { NOTE } from "../support/agents/model.js";
import { cli, start } from "../support/process.js";
import { linesOf, storeWith, tempFolder } from "../support/stores.js";

const NEWCOMER = fileURLToPath(new URL("../support/agents/newcomer.ts", import.meta.url));
const OFFLINE = ["unshare", "--net", ...(process.getuid() === 0 ? [] : ["--map-root-user"])];
const WORK = "The Kestrel contract pays 450 GBP a day.";
const PRIVATE = ["[pin] [topic health] The meniscus is torn.", "[pin] The landlord is Okonkwo."];
const REGISTERED = expect.stringMatching(/^[0-9a-f]{12}\./);

test.each([
  ["claude-code", "bash", "document", "https://claude.ai/oauth/claude-code-client-metadata"],
  ["claude-code", "pwsh", "registration", REGISTERED],
  ["codex", "bash", "registration", REGISTERED],
  ["codex", "pwsh", "document", expect.stringMatching(/^https:\/\/chatgpt\.com\/oauth\/codex\//)],
])(
  "%s, set up from %s and signed in by %s, knows the work facts and no others",
  async (agent, shell, identity, clientId) => {
    const dir = storeWith([`[pin] [topic work] ${WORK}`, ...PRIVATE], { settled: false });
    const newcomer = [
      process.execPath,
      "--import",
      "tsx",
      NEWCOMER,
      agent,
      shell,
      identity,
      dir,
      tempFolder(),
    ];
    const { code, stdout, stderr } = await start([...OFFLINE, ...newcomer]).finished;
    expect(code, stderr).toBe(0);
    const { up, down } = JSON.parse(stdout);
    expect(JSON.parse((await cli(dir, ["clients", "--json"])).stdout).clients).toMatchObject([
      { kind: "token", topics: ["work"], readOnly: true, isWaiting: false },
      { kind: "oauth", topics: ["work"], readOnly: false, clientId },
      { id: "static" },
    ]);

    const first = JSON.stringify(up.firstRequest);
    expect(first).toContain(`Today is ${new Date().toISOString().slice(0, 10)}.`);
    expect(first).toContain(WORK);
    expect(first).toContain("call apocrypha_wake before you answer");
    // A tool that is hidden behind a search is sent without its description.
    for (const { description } of [tools.wake, tools.note]) {
      expect(first).toContain(description.slice(0, 20));
    }
    expect(stdout).not.toMatch(/meniscus|Okonkwo/);

    // A compression is pending, and is not handed to it.
    expect(up.called.join(" ").replaceAll("apocrypha_", "")).toBe("note wake withdraw");
    expect(up.results.at(-2)).toContain(NOTE);
    // Withdrawing needs the user's permission, so the note is still the last record.
    expect(up.results.at(-1)).toMatch(/permission|approv/i);
    expect(linesOf(dir).at(-1)).toContain(`[topic work] ${NOTE}`);

    expect(JSON.stringify(down.firstRequest)).toContain("Apocrypha sent no brief (HTTP 000)");
    expect(JSON.stringify(down.firstRequest)).not.toContain(WORK);
  },
);
