import { type SealRecord, sealCodec } from "../../../generated/records.js";
import type { StoreFiles } from "../files.js";
import { readLines } from "./edited-lines.js";

/** Every readable seal by the id that it names, even if an editor has reshaped the file. */
export class ReadableSeals {
  /** One past the highest id that is sealed. */
  readonly end: number = 0;
  /** Whether the file is anything but whole seals in their places. */
  readonly isUntidy: boolean = false;
  private readonly lines = new Map<number, string>();

  constructor(files: StoreFiles) {
    let position = 0;
    for (const { text, length } of readLines(files.seals)) {
      const line = Buffer.from(text, "latin1").toString();
      const id = Buffer.byteLength(line) < sealCodec.width ? sealCodec.parse(line)?.id : undefined;
      if (id !== position++ || length !== sealCodec.width - 1) this.isUntidy = true;
      if (id === undefined || this.lines.has(id)) continue;
      this.lines.set(id, line);
      this.end = Math.max(this.end, id + 1);
    }
    if (files.seals.stat().bytes !== position * sealCodec.width) this.isUntidy = true;
  }

  get(id: number): SealRecord | undefined {
    return sealCodec.parse(this.lines.get(id) ?? "");
  }
}
