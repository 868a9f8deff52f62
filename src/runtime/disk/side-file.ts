import fs from "node:fs";
import { join } from "node:path";
import type { JsonFileDefinition } from "../../../schema/define.js";
import { asDiskRefusal, Refusal } from "../errors.js";
import { replaceFile } from "./durable.js";
import { Lock } from "./lock.js";

class DamagedSideFile extends Refusal {}

export function lockPathOf(memoryDir: string, name: string): string {
  return join(memoryDir, `.${name}.lock`);
}

/** The one way to read and write a JSON side file. Several processes may share it. */
export class SideFile<Value extends object> {
  private readonly path: string;
  /** Not the memory's lock, so that a note never waits for a side file. */
  private readonly lock: Lock;
  private cached?: { stamp: string; content: Value | undefined | DamagedSideFile };

  constructor(
    memoryDir: string,
    private readonly definition: JsonFileDefinition<Value>,
  ) {
    this.path = join(memoryDir, definition.name);
    this.lock = new Lock(lockPathOf(memoryDir, definition.name));
  }

  /** Undefined if there is no file. While the file is unchanged, this gives the same object. */
  read(): Value | undefined {
    try {
      const stat = fs.statSync(this.path, { throwIfNoEntry: false });
      const stamp = `${stat?.ino} ${stat?.size} ${stat?.mtimeMs} ${stat?.ctimeMs}`;
      if (this.cached?.stamp !== stamp) this.cached = { stamp, content: stat && this.parse() };
    } catch (error) {
      throw asDiskRefusal(error);
    }
    if (this.cached.content instanceof DamagedSideFile) throw this.cached.content;
    return this.cached.content;
  }

  readUnlessDamaged(): Value | undefined {
    try {
      return this.read();
    } catch (error) {
      if (error instanceof DamagedSideFile) return undefined;
      throw error;
    }
  }

  /** Under the file's lock, `edit` gets a copy of its own and gives what to store. */
  async change(edit: (stored: Value | undefined) => Value): Promise<void> {
    const { version } = this.definition;
    try {
      await this.lock.hold(async () => {
        this.cached = undefined;
        const value = edit(structuredClone(this.read()));
        await replaceFile(this.path, [Buffer.from(`${JSON.stringify({ version, ...value })}\n`)]);
        this.cached = undefined;
      });
    } catch (error) {
      throw asDiskRefusal(error);
    }
  }

  private parse(): Value | undefined | DamagedSideFile {
    const { name, version, schema, migrations, remedy } = this.definition;
    const text = fs.readFileSync(this.path, "utf8");
    try {
      const stored = JSON.parse(text) as { version: number };
      const reader = stored.version === version ? schema : migrations?.[stored.version];
      if (reader) return reader.parse(stored);
    } catch {
      // Not JSON, or not of its version's shape: damaged, like a file of an unknown version.
    }
    return remedy
      ? new DamagedSideFile(`${name} is damaged or from a newer version. ${remedy}`)
      : undefined;
  }
}
