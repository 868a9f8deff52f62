// What the last full check found stays on Health, across restarts, until a check finds nothing.
import fs from "node:fs";
import { join } from "node:path";
import { FILES } from "../../../../schema/files.js";
import { storedFindings } from "../../../../schema/page.js";
import { readJsonFile, writeJsonFile } from "../../../runtime/disk/json-file.js";
import { type Verdict, verify } from "../../../runtime/store/damage/verify.js";
import type { Store } from "../../../runtime/store/store.js";

/** Checks that nobody asked for take at most one part in this many of the server's time. */
const REST_PER_CHECK = 20;

export class Findings {
  private readonly path: string;
  private held: number;
  private checking?: Promise<Verdict>;
  private restsUntil = 0;

  constructor(private readonly store: Store) {
    this.path = join(store.dir, FILES.findings);
    try {
      this.held = readJsonFile(this.path, storedFindings, "")?.count ?? 0;
    } catch {
      // The next check tells.
      this.held = 1;
    }
  }

  /** Reads the whole store. */
  check(): Promise<Verdict> {
    this.checking ??= this.run().finally(() => (this.checking = undefined));
    return this.checking;
  }

  /** How many findings stand. They are checked again when that is cheap, or `isUrgent`. */
  async count(isUrgent: boolean): Promise<number> {
    if (this.held > 0 && (isUrgent || performance.now() >= this.restsUntil)) await this.check();
    return this.held;
  }

  private async run(): Promise<Verdict> {
    const started = performance.now();
    const verdict = await verify(this.store);
    this.restsUntil = started + (performance.now() - started) * REST_PER_CHECK;
    if (verdict.findingCount !== this.held) {
      this.held = verdict.findingCount;
      const record = verdict.ok
        ? fs.promises.rm(this.path, { force: true })
        : writeJsonFile(this.path, { version: 1, count: this.held });
      // A failing disk must not hide the verdict.
      await record.catch(() => undefined);
    }
    return verdict;
  }
}
