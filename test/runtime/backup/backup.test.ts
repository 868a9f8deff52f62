import { createHash } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { Header } from "tar";
import { afterEach, expect, test, vi } from "vitest";
import { FILES } from "../../../schema/files.js";
import { Refusal } from "../../../src/runtime/errors.js";
import { backUp } from "../../../src/runtime/backup/backup.js";
import { readArchive } from "../../../src/runtime/backup/archive.js";
import { restore } from "../../../src/runtime/backup/restore.js";
import { command } from "../../support/command.js";
import { openMemory } from "../../support/memory.js";
import { testServer } from "../../support/server.js";
import { facts, linesOf, logRecord, storeWith, tempFolder } from "../../support/stores.js";
import { fileWith, withStore } from "../../support/transfer.js";

afterEach(() => {
  vi.restoreAllMocks();
});

async function archiveOf(dir, options = {}, path = join(tempFolder(), "b.tar.gz")) {
  // Seals are otherwise made in the background, and the backup would catch only some.
  await withStore(dir, (store) => store.view());
  await withStore(dir, (store) => backUp(store, path, options));
  return path;
}

async function restored(path, dir = tempFolder()) {
  return { dir, ...(await withStore(dir, (store) => restore(store, path))) };
}

function filesOf(dir) {
  const names = fs.readdirSync(dir, { recursive: true, encoding: "utf8" });
  return Object.fromEntries(
    names
      .filter(
        (name) => !/^SAVED|^BACKUPS|\.lock$/.test(name) && fs.statSync(join(dir, name)).isFile(),
      )
      .map((name) => [name.replaceAll("\\", "/"), fs.readFileSync(join(dir, name), "latin1")]),
  );
}

test("log, tree, seals and kept summaries come back; secrets only on request", async () => {
  const { dir, call, services } = await openMemory(storeWith(facts(8)));
  await call("note", { text: "Sealed." });
  await call("forget", { range: "0-1" });
  await services.store.close();
  const plain = filesOf(dir);
  expect(Object.keys(plain)).toEqual(expect.arrayContaining(["SEALS.txt", "KEPT/2"]));
  for (const name of ["SECRETS.json", "GRANTS.json", "config"])
    fs.writeFileSync(join(dir, name), name);

  const path = await archiveOf(dir);
  expect(fs.readdirSync(dirname(path))).toEqual(["b.tar.gz"]);
  expect((await readArchive(path)).version).toBe(3);
  expect(filesOf((await restored(path)).dir)).toEqual(plain);
  const full = await restored(await archiveOf(dir, { withSecrets: true }));
  expect(filesOf(full.dir)).toEqual({
    ...plain,
    "SECRETS.json": "SECRETS.json",
    "GRANTS.json": "GRANTS.json",
  });
});

test.runIf(process.platform !== "win32")("only the owner can read what is written", async () => {
  const path = await archiveOf(storeWith(facts(2)));
  const { dir } = await restored(path);
  const modes = [path, join(dir, "LOG.txt"), join(dir, "TREE")].map(
    (one) => fs.statSync(one).mode & 0o777,
  );
  expect(modes).toEqual([0o600, 0o600, 0o700]);
});

test("a backup is of one moment, whatever is written before and after it", async () => {
  const { dir, call, services } = await openMemory(storeWith(facts(8)));
  const { store } = services;
  await store.view();
  await store.close();
  const exclusive = store.exclusive.bind(store);
  let moment;
  vi.spyOn(store, "exclusive").mockImplementationOnce(async (work) => {
    await call("forget", { range: "6-7" });
    await store.close();
    moment = filesOf(dir);
    const result = await exclusive(work);
    await call("forget", { range: "0-1" });
    await call("note", { text: "Later." });
    return result;
  });
  const path = join(tempFolder(), "b.tar.gz");
  await backUp(store, path, {});
  expect(filesOf((await restored(path)).dir)).toEqual(moment);
  expect(filesOf(dir)).not.toEqual(moment);
});

test("a list of notes that a kill cut short is backed up whole", async () => {
  const dir = storeWith(["First."]);
  const list = logRecord(1, "Second.") + logRecord(2, "Third.");
  fs.writeFileSync(join(dir, FILES.unfinished), list);
  fs.appendFileSync(join(dir, "LOG.txt"), list.slice(0, 400));
  const path = join(tempFolder(), "b.tar.gz");
  await withStore(dir, (store) => backUp(store, path, {}));
  expect(linesOf((await restored(path)).dir)[2]).toContain("Third.");
});

test("a damaged store is backed up as it is, and says so", async () => {
  const dir = storeWith(facts(4));
  const log = join(dir, "LOG.txt");
  fs.writeFileSync(log, fs.readFileSync(log, "utf8").replaceAll("\n", "\r\n"));
  const copy = await restored(await archiveOf(dir));
  expect(copy.manifest.damage).toEqual([expect.stringContaining("CRLF")]);
  expect(filesOf(copy.dir)).toEqual(filesOf(dir));
});

test("a backup replaces a file only when told to, and never one of the store's", async () => {
  const dir = storeWith(facts(2));
  const path = fileWith("b.tar.gz", "precious");
  await expect(archiveOf(dir, {}, path)).rejects.toThrow("--force");
  await expect(archiveOf(dir, { force: true }, join(dir, "LOG.txt"))).rejects.toThrow(
    "memory itself",
  );
  await expect(archiveOf(dir, {}, join(dir, "no", "b"))).rejects.toThrow("no folder");
  expect(fs.readFileSync(path, "utf8")).toBe("precious");
  expect((await restored(await archiveOf(dir, { force: true }, path))).manifest.memories).toBe(2);
});

test("an archive that the disk spoils is noticed and removed", async () => {
  const folder = tempFolder();
  const dir = storeWith(facts(4), { settled: false });
  const { writeSync } = fs;
  vi.spyOn(fs, "writeSync").mockImplementation((fd, bytes, ...rest) =>
    writeSync(fd, bytes.fill(0, 12, 20), ...rest),
  );
  await expect(archiveOf(dir, {}, join(folder, "b.tar.gz"))).rejects.toThrow();
  expect(fs.readdirSync(folder)).toEqual([]);
});

test("restore refuses a folder with memories, and keeps a lost log's files aside", async () => {
  const path = await archiveOf(storeWith(facts(2)));
  const { dir, call, services } = await openMemory(storeWith(facts(8)));
  await call("note", { text: "Sealed." });
  await services.store.close();
  fs.writeFileSync(join(dir, "SECRETS.json"), "mine");
  const before = filesOf(dir);
  await expect(restored(path, dir)).rejects.toThrow("holds memories");
  expect(filesOf(dir)).toEqual(before);

  fs.rmSync(join(dir, "LOG.txt"));
  const { setAside, sealedBefore } = await restored(path, dir);
  expect(Object.keys(filesOf(dir)).sort()).toEqual([
    "LOG.txt",
    "SEALS.txt",
    "SECRETS.json",
    "TREE/2",
    "TREE_SEALS/2",
  ]);
  expect(setAside.map((name) => fs.readFileSync(join(dir, name), "latin1"))).toEqual(
    [
      "SEALS.txt",
      ...["TREE", "TREE_SEALS"].flatMap((one) => [2, 4, 8].map((size) => `${one}/${size}`)),
    ].map((name) => before[name]),
  );
  expect(sealedBefore).toBe(9);
  expect((await call("note", { text: "On we go." })).text).toMatch(/^Saved as #2/);
});

test.each([0, 1, 2])("a restore that dies at rename %i can be run again", async (survived) => {
  const source = storeWith(facts(4));
  const path = await archiveOf(source);
  const dir = tempFolder();
  const { renameSync } = fs;
  let renames = 0;
  vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if (renames++ < survived) return renameSync(from, to);
    // A dead process cleans nothing up.
    vi.spyOn(fs, "rmSync").mockImplementation(() => undefined);
    throw new Error("died");
  });
  await expect(restored(path, dir)).rejects.toThrow("died");
  vi.restoreAllMocks();
  await restored(path, dir);
  expect(filesOf(dir)).toEqual(filesOf(source));
});

const listed = (name, content = "x") => ({
  name,
  bytes: content.length,
  sha256: createHash("sha256").update(content).digest("hex"),
});

function crafted(changes, entries) {
  const manifest = JSON.stringify({
    format: "apocrypha-backup",
    version: 1,
    created: "2026-01-05T00:00:00Z",
    memories: 0,
    damage: [],
    files: [listed("LOG.txt")],
    ...changes,
  });
  const blocks = [{ path: "MANIFEST.json", content: manifest }, ...entries].flatMap(
    ({ content = "x", ...fields }) => {
      const header = new Header({ type: "File", size: content.length, ...fields });
      header.encode();
      return [
        header.block,
        Buffer.from(content.padEnd(Math.ceil(content.length / 512) * 512, "\0")),
      ];
    },
  );
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

const LOG = { path: "LOG.txt" };

test.each([1, 2, 3])("an archive in the form of version %i is restored", async (version) => {
  const { dir } = await restored(fileWith("b.tar.gz", crafted({ version }, [LOG])));
  expect(filesOf(dir)).toEqual({ "LOG.txt": "x" });
});

test.each([
  ["a changed file", crafted({}, [{ ...LOG, content: "y" }]), "LOG.txt has changed"],
  ["another size", crafted({}, [{ ...LOG, content: "xx" }]), "not those"],
  ["a missing file", crafted({}, []), "missing"],
  ["an extra file", crafted({}, [LOG, { path: "SEALS.txt" }]), "not those"],
  [
    "a name twice",
    crafted({ files: [listed("LOG.txt"), listed("LOG.txt")] }, [LOG, LOG]),
    "not valid",
  ],
  [
    "a path outside",
    crafted({ files: [listed("../LOG.txt")] }, [{ path: "../LOG.txt" }]),
    "not valid",
  ],
  ["a link", crafted({}, [{ ...LOG, type: "SymbolicLink", linkpath: "a", content: "" }]), "link"],
  [
    "a huge file",
    crafted({ files: [{ ...listed("LOG.txt"), bytes: 2 ** 34 + 1 }] }, [LOG]),
    "not valid",
  ],
  ["a huge manifest", crafted({ damage: ["x".repeat(2 ** 16)] }, [LOG]), "does not start"],
  ["a newer version", crafted({ version: 4 }, [LOG]), "newer version"],
  ["a cut end", crafted({}, [LOG]).subarray(0, -4), "gzip"],
  [
    "endless padding",
    Buffer.concat([crafted({}, [LOG]), gzipSync(Buffer.alloc(2 ** 22))]),
    "longer",
  ],
  ["no content", Buffer.alloc(0), "damaged"],
])("an archive with %s is refused before anything is written", async (_, archive, cause) => {
  const dir = tempFolder();
  await expect(restored(fileWith("b.tar.gz", archive), dir)).rejects.toThrow(cause);
  expect(fs.readdirSync(dir)).toEqual([]);
});

test("a spoilt tar is refused or read right, and never crashes the reader", async () => {
  const tar = gunzipSync(crafted({}, [LOG]));
  const path = fileWith("b.tar.gz", "");
  await fc.assert(
    fc.asyncProperty(fc.nat(tar.length - 1), fc.nat(255), fc.boolean(), async (at, byte, isCut) => {
      fs.writeFileSync(
        path,
        gzipSync(isCut ? tar.subarray(0, at) : Buffer.from(tar).fill(byte, at, at + 1)),
      );
      await readArchive(path).then(
        ({ files }) => expect(files).toEqual([listed("LOG.txt")]),
        (error) => expect(error).toBeInstanceOf(Refusal),
      );
    }),
  );
});

test("restoring grants keeps a revoked client out, and names those that it connects", async () => {
  const dir = storeWith(facts(2));
  const add = async (name) =>
    JSON.parse((await command(dir, ["clients", "add", name, "--json"])).stdout);
  const [kept, revoked] = [await add("Laptop"), await add("Lost phone")];
  const path = await archiveOf(dir, { withSecrets: true });
  await command(dir, ["clients", "revoke", revoked.id]);
  fs.rmSync(join(dir, "LOG.txt"));
  expect((await command(dir, ["restore", path])).stdout).toMatch(
    /It connects: Laptop\.\nRevoked since.*: Lost phone\./,
  );
  const { base } = await testServer(dir);
  const statusWith = async ({ token }) =>
    (await fetch(`${base}/brief`, { headers: { authorization: `Bearer ${token}` } })).status;
  expect([await statusWith(kept), await statusWith(revoked)]).toEqual([200, 401]);
});
