import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { FILES } from "../../../schema/files.js";
import { DiskRefusal } from "../errors.js";
import { moveFile } from "./move-file.js";

export const FILE_MODE = 0o600;
const FOLDER_MODE = 0o700;
/** Of the name under which `replaceFile` writes. */
export const DRAFT_ENDING = /\.[0-9a-f]{8}\.tmp$/;

export function syncData(fd: number): Promise<void> {
  return promisify(fs.fdatasync)(fd);
}

export function writeWhole(fd: number, bytes: Uint8Array, position: number): void {
  if (fs.writeSync(fd, bytes, 0, bytes.length, position) === bytes.length) return;
  throw new DiskRefusal(
    "The call failed: the disk took only part of a write, so it is full or a file has reached the size limit. Free some space, then try again. No earlier memory is lost.",
  );
}

export async function withOpen(
  path: string,
  flags: string,
  work: (fd: number) => Promise<void>,
): Promise<void> {
  const fd = fs.openSync(path, flags, FILE_MODE);
  try {
    await work(fd);
  } finally {
    fs.closeSync(fd);
  }
}

export async function syncFolder(path: string): Promise<void> {
  // Windows cannot sync a folder; NTFS journals its entries.
  if (process.platform !== "win32") await withOpen(path, "r", promisify(fs.fsync));
}

export async function ensureFolder(path: string): Promise<void> {
  if (fs.mkdirSync(path, { recursive: true, mode: FOLDER_MODE })) await syncFolder(dirname(path));
}

/** Readers and crashes see the old content or the new, never a mix. `check` may refuse the draft. */
export async function replaceFile(
  path: string,
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  check?: (draft: string) => Promise<void>,
): Promise<void> {
  const draft = `${path}.${randomBytes(4).toString("hex")}.tmp`;
  try {
    await withOpen(draft, "wx", async (fd) => {
      let position = 0;
      for await (const chunk of chunks) {
        writeWhole(fd, chunk, position);
        position += chunk.length;
      }
      await syncData(fd);
    });
    await check?.(draft);
    await moveFile(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
  await syncFolder(dirname(path));
}

/** Keeps bytes that are about to be overwritten, and gives their name within the data folder. */
export async function saveAside(
  memoryDir: string,
  label: string,
  chunks: Iterable<Buffer> | AsyncIterable<Buffer>,
): Promise<string> {
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  const name = `${FILES.saved}/${time}-${randomBytes(2).toString("hex")}-${label.replace("/", "-")}`;
  await ensureFolder(join(memoryDir, FILES.saved));
  await replaceFile(join(memoryDir, name), chunks);
  return name;
}
