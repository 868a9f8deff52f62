import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { command } from "../../support/command.js";
import { storeWith, tempFolder } from "../../support/stores.js";
import { fileWith } from "../../support/transfer.js";

test("memories go in, into a backup, into another folder and out again", async () => {
  const [first, second, folder] = [tempFolder(), tempFolder(), tempFolder()];
  const file = fileWith("in.csv", "Text;Date\nRent is 900.;04/05/2026\n=1+1;05/05/2026\n");
  const refused = await command(first, ["import", file]);
  expect(refused).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Line 2: .*--date-order/),
  });
  const { stdout } = await command(first, ["import", file, "--date-order", "dmy"]);
  expect(stdout).toMatch(/^Imported 2 memories\.\n1 compression pending.*apocrypha_sleep/);

  const archive = join(folder, "b.tar.gz");
  const backup = await command(first, ["backup", archive, "--json"]);
  expect(JSON.parse(backup.stdout)).toMatchObject({ ok: true, memories: 2, damage: [] });
  expect((await command(second, ["restore", archive])).stdout).toMatch(/^Restored 2 memories/);
  expect(await command(second, ["export"])).toEqual({
    code: 0,
    stdout: "2026-05-04 Rent is 900.\n2026-05-05 =1+1\n",
    stderr: "",
  });
});

test("a damaged store is exported as far as it goes, and that is a finding", async () => {
  const dir = storeWith(["a"]);
  fs.appendFileSync(join(dir, "LOG.txt"), "#1 2026-01-05 Rent is 9");
  const output = join(tempFolder(), "all.jsonl");
  const result = await command(dir, ["export", "--output", output]);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("may be incomplete") });
  expect(fs.readFileSync(output, "utf8")).toMatch(
    /^\{"id":0,"date":"2026-01-05","text":"a",.*\}\n$/,
  );
});

test("a line that is left out is named, with the flag that stores it", async () => {
  const [dir, file] = [tempFolder(), fileWith("in.md", "- Rent 900\n- ~~Gym 40~~\n")];
  const { stdout } = await command(dir, ["import", file, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({
    added: 1,
    warnings: [
      { line: 2, message: 'left out as crossed out: "~~Gym 40~~". Add --keep 2 to store it' },
    ],
  });
  const kept = await command(dir, ["import", file, "--keep", "2"]);
  expect(kept.stdout).toMatch(/^Imported 1 memory; 1 already stored/);
});

test("the manual's example gives what the manual says", async () => {
  const manual = fs.readFileSync("docs/import-export.md", "utf8").replaceAll("\r", "");
  const [given, stored] = manual.match(/(?<=```text\n)[^`]*/g);
  const dir = tempFolder();
  await command(dir, ["import", fileWith("in.md", given)]);
  expect((await command(dir, ["export"])).stdout.replace(/^\S+ /gm, "")).toBe(stored);
});

test("an export of the present, or a calendar, holds no withdrawn text and warns of none", async () => {
  const dir = storeWith(
    ["[until 2099-01-01] Zebra", "[until 2099-01-01] Tax", "[withdraws #0] Gone"],
    { settled: false },
  );
  for (const args of [["--current"], ["--format", "ics"]]) {
    const { stdout, stderr } = await command(dir, ["export", ...args]);
    expect([stdout.match(/Zebra|Tax/g), stderr]).toEqual([["Tax"], ""]);
  }
});
