import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import type { Logger } from "pino";
import { PAGE_LIMITS, type StoredSessions } from "../../../schema/page.js";
import { jsonFiles } from "../../../schema/side-files.js";
import { SideFile } from "../disk/side-file.js";
import { describeForLog } from "../errors.js";
import { isLoopbackHost } from "../loopback.js";
import { hashOf } from "./tokens.js";

const COOKIE = "apocrypha_session";
/** Enough to notice a new key, and too little to test guesses against. */
const KEY_MARK_CHARACTERS = 3;
const CLOCK_SLACK_MILLISECONDS = 5 * 60_000;

interface Setting {
  dir: string;
  origin: string;
  accessKey: string;
  log: Logger;
}

/**
 * The browsers signed in to the owner's page. A cookie is only a random number. The file holds its
 * hash, taken together with the key, so a sign-in outlasts a restart and never a change of key.
 * None is dropped for its age: the clock may be wrong, and come back.
 */
export class Sessions {
  /** When each began, by its hash. */
  private readonly open = new Map<string, number>();
  private readonly file: SideFile<StoredSessions>;
  private readonly keyMark: string;
  private privatePath = `/at/${randomBytes(12).toString("base64url")}`;
  private saving = Promise.resolve();

  constructor(private readonly setting: Setting) {
    this.file = new SideFile(setting.dir, jsonFiles.sessions);
    this.keyMark = hashOf(setting.accessKey).slice(0, KEY_MARK_CHARACTERS);
    this.load();
  }

  get count(): number {
    return [...this.open.values()].filter(isRunning).length;
  }

  /** The path to which this browser's cookie is limited, or "". A script keeps its own cookies. */
  pathFor(headers: Headers): string {
    const isBrowser = headers.get("sec-fetch-mode") === "navigate";
    const isProxied = headers.get("origin")?.startsWith("https:");
    return isBrowser && !isProxied && isLoopbackHost(headers.get("host") ?? "")
      ? this.privatePath
      : "";
  }

  /** Ends the sign-in that this browser had. Gives the Set-Cookie header. */
  async begin(headers: Headers): Promise<string> {
    for (const hash of this.hashesIn(headers)) this.open.delete(hash);
    const token = randomBytes(32).toString("base64url");
    this.open.set(this.hashOf(token), Date.now());
    const [oldest = ""] = this.open.keys();
    if (this.open.size > PAGE_LIMITS.sessions) this.open.delete(oldest);
    await this.save();
    return this.cookie(headers, token, PAGE_LIMITS.sessionSeconds);
  }

  async isSignedIn(headers: Headers): Promise<boolean> {
    for (const hash of this.hashesIn(headers)) {
      const startedAt = this.open.get(hash) ?? 0;
      if (isRunning(startedAt)) return true;
      // Begun under a clock that was ahead, it would come to life again when that time arrives.
      if (startedAt > Date.now()) await this.drop([hash]);
    }
    return false;
  }

  /** Gives the Set-Cookie header. A copy of the cookie stops working too. */
  async end(headers: Headers): Promise<string> {
    await this.drop(this.hashesIn(headers));
    return this.cookie(headers, "", 0);
  }

  endAll(): Promise<void> {
    return this.drop([...this.open.keys()]);
  }

  private async drop(hashes: string[]): Promise<void> {
    const ended = hashes.filter((hash) => this.open.delete(hash));
    if (ended.length > 0) await this.save();
  }

  /** A file that cannot be read costs only a new sign-in. */
  private load(): void {
    try {
      const stored = this.file.read();
      if (stored?.keyMark !== this.keyMark) return this.removeFile();
      this.privatePath = stored.privatePath ?? this.privatePath;
      for (const { hash, startedAt } of stored.sessions) this.open.set(hash, startedAt);
    } catch (error) {
      this.warn(error);
    }
  }

  /** A full disk is when the owner needs the page most, so that does not stop a sign-in. */
  private save(): Promise<void> {
    const write = async (): Promise<void> => {
      const sessions = [...this.open].map(([hash, startedAt]) => ({ hash, startedAt }));
      try {
        await this.file.change(() => ({
          keyMark: this.keyMark,
          privatePath: this.privatePath,
          sessions,
        }));
      } catch (error) {
        // The old file would bring back a sign-in that has just ended.
        this.removeFile();
        throw error;
      }
    };
    this.saving = this.saving.then(write).catch((error: unknown) => this.warn(error));
    return this.saving;
  }

  private removeFile(): void {
    fs.rmSync(join(this.setting.dir, jsonFiles.sessions.name), { force: true });
  }

  private warn(error: unknown): void {
    this.setting.log.warn({ error: describeForLog(error) }, "Sign-ins could not be stored");
  }

  private hashOf(token: string): string {
    return hashOf(`${token} ${this.setting.accessKey}`);
  }

  private cookie(headers: Headers, token: string, seconds: number): string {
    const path = this.pathFor(headers);
    const cookie = `${COOKIE}=${token}; Max-Age=${seconds}; Path=${path || "/"}; HttpOnly; SameSite=Lax`;
    return !path && this.setting.origin.startsWith("https:") ? `__Host-${cookie}; Secure` : cookie;
  }

  /** Every cookie of our name, since another program on this host can set one beside ours. */
  private hashesIn(headers: Headers): string[] {
    return (headers.get("cookie") ?? "")
      .split(";")
      .map((pair) => pair.trim().split("="))
      .filter(([name]) => name === COOKIE || name === `__Host-${COOKIE}`)
      .map(([, token = ""]) => this.hashOf(token));
  }
}

function isRunning(startedAt: number): boolean {
  const age = Date.now() - startedAt;
  return age > -CLOCK_SLACK_MILLISECONDS && age < PAGE_LIMITS.sessionSeconds * 1000;
}
