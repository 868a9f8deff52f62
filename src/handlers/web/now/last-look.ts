// What others have written since the owner last looked.
import { WRITERS } from "../../../../schema/files.js";
import { type LastLook, PAGE_LIMITS } from "../../../../schema/page.js";
import { jsonFiles } from "../../../../schema/side-files.js";
import { SideFile } from "../../../runtime/disk/side-file.js";
import type { View } from "../../../runtime/store/view.js";

export class News {
  private readonly file: SideFile<LastLook>;

  constructor(memoryDir: string) {
    this.file = new SideFile(memoryDir, jsonFiles.lastLook);
  }

  count(view: View): number {
    return writtenByOthers(view, this.file.read()?.count).length;
  }

  /** Newest first. They stay listed for a while, so that Back, or acting on one, loses no other. */
  async look(view: View): Promise<number[]> {
    const last = this.file.read();
    const isSameVisit = Math.abs(Date.now() - (last?.time ?? 0)) < PAGE_LIMITS.lookSeconds * 1000;
    const since = (isSameVisit ? last?.since : last?.count) ?? 0;
    const look = { since, count: view.count, time: Date.now() };
    // On a full disk they are only shown as new again.
    await this.file.change(() => look).catch(() => undefined);
    return writtenByOthers(view, since);
  }
}

function writtenByOthers(view: View, since = 0): number[] {
  const first = Math.min(view.count, Math.max(since, view.count - PAGE_LIMITS.newMemories));
  const seals = view.seals(first, view.count - first);
  return Array.from({ length: view.count - first }, (_, offset) => first + offset)
    .filter((id) => seals[id - first]?.writer !== WRITERS.page)
    .reverse();
}
