import { randomBytes } from "node:crypto";
import { PAGE_LIMITS } from "../../../schema/page.js";
import { hashOf } from "./tokens.js";

/**
 * The browsers signed in to the owner's page. A cookie is only a random number, so it says nothing
 * of the key. Sessions live in this process: a new key needs a restart, which ends them all.
 */
export class Sessions<State> {
  private readonly open = new Map<string, { endsAt: number; state: State }>();
  private readonly name: string;
  private readonly attributes: string;

  constructor(origin: string) {
    const isSecure = origin.startsWith("https:");
    this.name = `${isSecure ? "__Host-" : ""}apocrypha_session`;
    this.attributes = `Path=/; HttpOnly; SameSite=Lax${isSecure ? "; Secure" : ""}`;
  }

  /** Gives the Set-Cookie header. */
  begin(state: State): string {
    const token = randomBytes(32).toString("base64url");
    const endsAt = Date.now() + PAGE_LIMITS.sessionSeconds * 1000;
    this.open.set(hashOf(token), { endsAt, state });
    const [oldest = ""] = this.open.keys();
    if (this.open.size > PAGE_LIMITS.sessions) this.open.delete(oldest);
    return this.cookie(token, PAGE_LIMITS.sessionSeconds);
  }

  find(headers: Headers): State | undefined {
    return this.keysIn(headers)
      .map((key) => this.open.get(key))
      .find((session) => session && session.endsAt > Date.now())?.state;
  }

  /** Gives the Set-Cookie header. A copy of the cookie stops working too. */
  end(headers: Headers): string {
    for (const key of this.keysIn(headers)) this.open.delete(key);
    return this.cookie("", 0);
  }

  private cookie(token: string, seconds: number): string {
    return `${this.name}=${token}; Max-Age=${seconds}; ${this.attributes}`;
  }

  /** Every cookie of our name, since another program on this host can set one beside ours. */
  private keysIn(headers: Headers): string[] {
    return (headers.get("cookie") ?? "")
      .split(";")
      .map((pair) => pair.trim().split("="))
      .filter(([name]) => name === this.name)
      .map(([, token = ""]) => hashOf(token));
  }
}
