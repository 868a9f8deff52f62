import fs from "node:fs";
import { dirname } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { replaceFile } from "../../../src/runtime/disk/durable.js";
import { fileWith } from "../../support/transfer.js";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function failRenames(code: string, times: number) {
  const { renameSync } = fs;
  return vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if (times-- > 0) throw Object.assign(new Error(code), { code, syscall: "rename" });
    renameSync(from, to);
  });
}

test.for(["EPERM", "EACCES", "EBUSY"])("a file is replaced once %s has passed", async (code) => {
  const path = fileWith("GRANTS.json", "old");
  failRenames(code, 3);
  await replaceFile(path, [Buffer.from("new")]);
  expect(fs.readFileSync(path, "utf8")).toBe("new");
});

test("a file that stays in use is named, and left as it was", async () => {
  const path = fileWith("GRANTS.json", "old");
  vi.useFakeTimers();
  const rename = failRenames("EPERM", Infinity);
  const outcome = replaceFile(path, [Buffer.from("new")]).catch((error) => error.message);
  await vi.waitFor(() => expect(rename).toHaveBeenCalled());
  await vi.runAllTimersAsync();
  expect(await outcome).toMatch(/: GRANTS.json could not be replaced. Close any program/);
  expect(fs.readFileSync(path, "utf8")).toBe("old");
  expect(fs.readdirSync(dirname(path))).toEqual(["GRANTS.json"]);
});

test("any other error is not retried", async () => {
  failRenames("EIO", 1);
  await expect(replaceFile(fileWith("a", "old"), [])).rejects.toThrow("EIO");
});
