import { randomBytes } from "node:crypto";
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

type Session = StoredSessions["sessions"][number];
type Change = { ended: Session[]; begun?: Session[] };

/**
 * The browsers signed in to the owner's page. A cookie is only a random number. The file holds its
 * hash, taken together with the key, so a sign-in outlasts a restart and never a change of key.
 * None is dropped for its age: the clock may be wrong, and come back.
 */
export class Sessions {
  private readonly file: SideFile<StoredSessions>;
  private readonly stored: Required<StoredSessions>;

  constructor(
    dir: string,
    private readonly origin: string,
    private readonly accessKey: string,
    private readonly log: Logger,
  ) {
    this.file = new SideFile(dir, jsonFiles.sessions);
    const keyMark = hashOf(accessKey).slice(0, KEY_MARK_CHARACTERS);
    const privatePath = `/at/${randomBytes(12).toString("base64url")}`;
    this.stored = { keyMark, privatePath, sessions: [], ...this.load(keyMark) };
  }

  get count(): number {
    return this.stored.sessions.filter(isRunning).length;
  }

  /** The path to which this browser's cookie is limited, or "". A script keeps its own cookies. */
  pathFor(headers: Headers): string {
    const isBrowser = headers.get("sec-fetch-mode") === "navigate";
    const isProxied = headers.get("origin")?.startsWith("https:");
    const isLoopback = isLoopbackHost(headers.get("host") ?? "");
    return isBrowser && !isProxied && isLoopback ? this.stored.privatePath : "";
  }

  /** Ends the sign-in that this browser had. Gives the Set-Cookie header. */
  async begin(headers: Headers): Promise<string> {
    const token = randomBytes(32).toString("base64url");
    const begun = [{ hash: this.hashOf(token), startedAt: Date.now() }];
    await this.change({ ended: this.sessionsIn(headers), begun });
    return this.cookie(headers, token, PAGE_LIMITS.sessionSeconds);
  }

  async isSignedIn(headers: Headers): Promise<boolean> {
    const own = this.sessionsIn(headers);
    if (own.some(isRunning)) return true;
    // Begun under a clock that was ahead, it would come to life again when that time arrives.
    await this.change({ ended: own.filter(({ startedAt }) => startedAt > Date.now()) });
    return false;
  }

  /** Gives the Set-Cookie header. A copy of the cookie stops working too. */
  async end(headers: Headers): Promise<string> {
    await this.change({ ended: this.sessionsIn(headers) });
    return this.cookie(headers, "", 0);
  }

  endAll(): Promise<void> {
    return this.change({ ended: this.stored.sessions });
  }

  /** A file that cannot be read costs only a new sign-in. */
  private load(keyMark: string): StoredSessions | undefined {
    try {
      const stored = this.file.read();
      if (stored?.keyMark === keyMark) return stored;
      this.file.remove();
    } catch (error) {
      this.warn(error);
    }
  }

  /** A full disk is when the owner needs the page most, so that does not stop a sign-in. */
  private async change({ ended, begun = [] }: Change): Promise<void> {
    if (ended.length + begun.length === 0) return;
    const kept = this.stored.sessions.filter((session) => !ended.includes(session));
    this.stored.sessions = [...kept, ...begun].slice(-PAGE_LIMITS.sessions);
    await this.file
      .change(() => this.stored)
      .catch((error: unknown) => {
        // The old file would bring back a sign-in that has just ended.
        this.file.remove();
        throw error;
      })
      .catch((error: unknown) => this.warn(error));
  }

  private warn(error: unknown): void {
    this.log.warn({ error: describeForLog(error) }, "Sign-ins could not be stored");
  }

  private hashOf(token: string): string {
    return hashOf(`${token} ${this.accessKey}`);
  }

  private cookie(headers: Headers, token: string, seconds: number): string {
    const path = this.pathFor(headers);
    const cookie = `${COOKIE}=${token}; Max-Age=${seconds}; Path=${path || "/"}; HttpOnly; SameSite=Lax`;
    return !path && this.origin.startsWith("https:") ? `__Host-${cookie}; Secure` : cookie;
  }

  /** Every cookie of our name, since another program on this host can set one beside ours. */
  private sessionsIn(headers: Headers): Session[] {
    const hashes = (headers.get("cookie") ?? "")
      .split(";")
      .map((pair) => pair.trim().split("="))
      .filter(([name]) => name === COOKIE || name === `__Host-${COOKIE}`)
      .map(([, token = ""]) => this.hashOf(token));
    return this.stored.sessions.filter(({ hash }) => hashes.includes(hash));
  }
}

function isRunning({ startedAt }: Session): boolean {
  const age = Date.now() - startedAt;
  return age > -CLOCK_SLACK_MILLISECONDS && age < PAGE_LIMITS.sessionSeconds * 1000;
}
