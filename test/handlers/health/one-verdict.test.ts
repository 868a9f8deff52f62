import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { settleAll } from "../../support/assistant.js";
import { command } from "../../support/command.js";
import { edit, RESHAPINGS, splice } from "../../support/damage.js";
import { asServer, chatApi, until } from "../../support/own-model.js";
import { ownerOf } from "../../support/owner.js";
import { facts, storeWith, tempFolder } from "../../support/stores.js";

/** Each asks once whether the store is sound, and gives the answer and all that was said. */
const JUDGES = {
  async verify({ dir }) {
    const { code, stdout } = await command(dir, ["verify"]);
    return [code === 0, stdout];
  },
  async status({ dir }) {
    const { code, stdout } = await command(dir, ["status"]);
    return [code === 0, stdout];
  },
  async doctor({ dir }) {
    const { stdout } = await command(dir, ["doctor"], { PORT: "0" });
    return [/^ok +store/m.test(stdout), stdout];
  },
  async backup({ dir }) {
    const { stderr } = await command(dir, ["backup", join(tempFolder(), "b.tar.gz")]);
    expect(fs.existsSync(join(dir, "BACKUPS.json"))).toBe(stderr === "");
    return [stderr === "", stderr];
  },
  async "backup-daily"({ dir }) {
    return [(await command(dir, ["backup-daily", tempFolder()])).code === 0];
  },
  async Health({ get }) {
    const { words } = await get("/health");
    return [words.includes("The store is sound"), words];
  },
  async "the full check"({ get }) {
    const { words } = await get("/health/verify");
    return [words.includes("Everything is sound"), words];
  },
  async "any tab"({ get }) {
    return [!(await get("/access")).words.includes("The store is damaged")];
  },
};

const overwrite = (name) => (dir) => fs.writeFileSync(join(dir, name), "{");
const DAMAGE = [
  ["a changed character", (dir) => edit(dir, "LOG.txt", (log) => log.replace("r 2", "r 7")), "#2"],
  ["a damaged summary", (dir) => edit(dir, "TREE/2", splice(3, 1, "\0")), "#0-1"],
  ["CRLF", (dir) => edit(dir, "LOG.txt", RESHAPINGS.CRLF), "CRLF"],
  ["a damaged GRANTS.json", overwrite("GRANTS.json"), "GRANTS.json"],
  ["a damaged MIRROR.json", overwrite("MIRROR.json"), "MIRROR.json"],
  ["a damaged MODEL.json", overwrite("MODEL.json"), "MODEL.json"],
  ["a damaged SECRETS.json", overwrite("SECRETS.json"), "SECRETS.json"],
] as const;

/** Damage to these costs nothing that is not made again, so it is no finding. */
const MADE_AGAIN = ["BOOKKEEPING.txt", "KEPT/2", "TREE_SEALS/2", "ACTIVITY.json", "LAST_LOOK.json"];

async function sealedServer() {
  const server = await ownerOf(storeWith(facts(8)));
  await server.get("/health");
  await server.services.store.close();
  return server;
}

for (const [name, judge] of Object.entries(JUDGES)) {
  test(`${name} calls a sound store sound, and is the first to find each kind of damage`, async () => {
    expect((await judge(await sealedServer()))[0]).toBe(true);
    const spoilt = await sealedServer();
    fs.mkdirSync(join(spoilt.dir, "KEPT"));
    for (const file of MADE_AGAIN) fs.writeFileSync(join(spoilt.dir, file), "{\r\n".repeat(200));
    expect((await judge(spoilt))[0]).toBe(true);
    for (const [kind, damage, named] of DAMAGE) {
      const server = await sealedServer();
      damage(server.dir);
      const [isSound, said = named] = await judge(server);
      expect([kind, isSound, said]).toEqual([kind, false, expect.stringContaining(named)]);
    }
  });
}

test("a model's failure is no problem once an assistant has finished the work", async () => {
  const { env } = await chatApi(() => ({ status: 500, body: "{}" }));
  const { dir, call, status, stop } = await asServer(storeWith(facts(2), { settled: false }), env);
  await until(async () => (await status()).problem);
  await stop();
  expect((await command(dir, ["status"], env)).code).toBe(1);
  await settleAll(call);
  expect(await command(dir, ["status"], env)).toMatchObject({
    code: 0,
    stdout: expect.not.stringMatching(/stalled|asked again|Remedy: +Wait/),
  });
});

test("repair does not say that there is nothing to repair above a finding", async () => {
  const { dir } = await sealedServer();
  expect((await command(dir, ["repair"])).stdout).toMatch(/^Nothing to repair\.\nSound/);
  overwrite("MODEL.json")(dir);
  expect((await command(dir, ["repair"])).stdout).toMatch(/^Repair cannot mend.*\nMODEL\.json/);
});
