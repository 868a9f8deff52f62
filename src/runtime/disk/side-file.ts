import fs from "node:fs";
import { join } from "node:path";
import type { JsonFileDefinition } from "../../../schema/define.js";
import { asDiskRefusal, Refusal, throwAsDiskRefusal } from "../errors.js";
import { replaceFile } from "./durable.js";
import { Lock } from "./lock.js";

export function lockPathOf(memoryDir: string, name: string): string {
  return join(memoryDir, `.${name}.lock`);
}

/** The one way to read and write a JSON side file. Several processes may share it. */
export class SideFile<Value extends object> {
  private readonly path: string;
  /** Not the memory's lock, so that a note never waits for a side file. */
  private readonly lock: Lock;
  private cached?: { stamp: string; isDamaged: boolean; value?: Value };

  constructor(
    memoryDir: string,
    private readonly definition: JsonFileDefinition<Value>,
  ) {
    this.path = join(memoryDir, definition.name);
    this.lock = new Lock(lockPathOf(memoryDir, definition.name));
  }

  /** Undefined if there is no file. While the file is unchanged, this gives the same object. */
  read(): Value | undefined {
    const { name, remedy } = this.definition;
    const value = this.readUnlessDamaged();
    if (!this.cached?.isDamaged || !remedy) return value;
    throw new Refusal(`${name} is damaged or from a newer version. ${remedy}`);
  }

  readUnlessDamaged(): Value | undefined {
    try {
      const stat = fs.statSync(this.path, { throwIfNoEntry: false });
      const stamp = `${stat?.ino} ${stat?.size} ${stat?.mtimeMs} ${stat?.ctimeMs}`;
      const value = this.cached?.stamp === stamp ? this.cached.value : stat && this.parse();
      this.cached = { stamp, isDamaged: stat !== undefined && !value, value };
      return value;
    } catch (error) {
      throw asDiskRefusal(error);
    }
  }

  /** Under the file's lock, `edit` gets a copy of its own and gives what to store. */
  async change(edit: (stored: Value | undefined) => Value): Promise<void> {
    const { version } = this.definition;
    const write = async (): Promise<void> => {
      this.cached = undefined;
      const value = edit(structuredClone(this.read()));
      await replaceFile(this.path, [Buffer.from(`${JSON.stringify({ version, ...value })}\n`)]);
      this.cached = undefined;
    };
    await this.lock.hold(write).catch(throwAsDiskRefusal);
  }

  remove(): void {
    fs.rmSync(this.path, { force: true });
  }

  /** Undefined if it is not JSON, is of an unknown version, or lacks its version's shape. */
  private parse(): Value | undefined {
    const { version, schema, migrations } = this.definition;
    const text = fs.readFileSync(this.path, "utf8");
    try {
      const stored = JSON.parse(text) as { version: number };
      const reader = stored.version === version ? schema : migrations?.[stored.version];
      return reader?.parse(stored);
    } catch {
      return undefined;
    }
  }
}
