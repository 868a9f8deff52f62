import type { Block } from "../../../schema/values.js";
import { type MemoryRecord, memoryCodec, summaryCodec } from "../../generated/records.js";
import { indexOf } from "./blocks.js";
import type { Inspector } from "./inspector.js";
import { forgetBlock, isKept, restoreKept } from "./kept.js";
import { makeSeals, sealForeign } from "./seals.js";
import { completeTail, setTailAside } from "./tails.js";
import type { View } from "./view.js";

function keptInTurn(view: View): Block | undefined {
  const next = view.firstPending();
  return next && isKept(view.files, next) ? next : undefined;
}

/** Whether there is work that needs nobody's decision: a torn write, or a kept summary's turn. */
export function needsTidying(view: View): boolean {
  return !view.fault && (view.tails.length > 0 || keptInTurn(view) !== undefined);
}

/** The changes that can be made while the lock is held. Each is synced before it returns. */
export class Transaction {
  constructor(
    /** Always reflects this transaction's own changes. */
    public view: View,
    private readonly inspector: Inspector,
    private readonly onAppend: () => void,
  ) {}

  async refresh(): Promise<View> {
    this.view = await this.inspector.view();
    return this.view;
  }

  async tidy(): Promise<View> {
    while (!this.view.fault) {
      const [tail] = this.view.tails;
      const kept = tail ? undefined : keptInTurn(this.view);
      if (tail?.verdict === "whole") await completeTail(tail);
      else if (tail) await setTailAside(this.view.files.dir, tail);
      else if (kept) await restoreKept(this.view, kept);
      else break;
      await this.refresh();
    }
    return this.view;
  }

  /** Appends memories with one sync, and gives the first one's id. */
  async append(drafts: Omit<MemoryRecord, "id">[], writer: string): Promise<number> {
    const { files, count, sealed } = this.view;
    const records = drafts.map(({ date, text }, offset) =>
      memoryCodec.encode({ id: count + offset, date, text }),
    );
    this.inspector.expect(count + records.length);
    await files.log.append(count * memoryCodec.width, Buffer.concat(records));
    try {
      // After the log's sync, so that seals are never ahead of it.
      sealForeign(files, sealed, count);
      if (sealed <= count) files.seals.put(count, makeSeals(count, records, writer));
    } catch {
      // The memories are safe, and the next read seals them.
    }
    this.onAppend();
    await this.refresh();
    return count;
  }

  /** For a memory whose writer may have died before syncing it. */
  syncLog(): Promise<void> {
    return this.view.files.log.sync();
  }

  /** `block` must be the view's first pending one. */
  async settle(block: Block, text: string): Promise<void> {
    const level = this.view.files.level(block.size);
    await level.append(indexOf(block) * level.width, summaryCodec.encode({ text }));
    await this.refresh();
    await this.tidy();
  }

  async forget(block: Block): Promise<void> {
    await forgetBlock(this.view, block);
    await this.refresh();
  }
}
