import { isIP } from "node:net";
import { OAUTH_LIMITS } from "../../../schema/oauth.js";
import { Recent } from "../maps.js";
import { isSameSecret } from "./tokens.js";

export type KeyFailure = { kind: "wrong" } | { kind: "throttled"; seconds: number };
type Guesses = { wrong: number; until: number };

/** One subscriber holds a whole /64 of IPv6 addresses, so they are throttled as one. */
function networkOf(ipv6: string): string {
  const canonical = new URL(`http://[${ipv6.replace(/%.*/, "")}]`).hostname.slice(1, -1);
  // An IPv4 address in IPv6 form: all of those lie in one /64.
  if (canonical.startsWith("::ffff:")) return canonical;
  const [head = [], tail = []] = canonical.split("::").map((half) => half.match(/\w+/g) ?? []);
  const zeros = Array<string>(8 - head.length - tail.length).fill("0");
  return [...head, ...zeros, ...tail].slice(0, 4).join(":");
}

/** Our proxy writes the last entry of X-Forwarded-For. A caller can forge the earlier ones. */
function addressOf(headers: Headers): string {
  const forwarded = headers.get("x-forwarded-for") ?? headers.get("x-real-ip") ?? "";
  const address = forwarded.slice(forwarded.lastIndexOf(",") + 1).trim();
  if (isIP(address) === 0) return "local";
  return isIP(address) === 4 ? address : networkOf(address);
}

/** Checks the access key for every form that asks for it, so that all share one throttle. */
export class OwnerKey {
  private readonly guesses = new Recent<Guesses>(OAUTH_LIMITS.throttledAddresses);

  constructor(private readonly accessKey: string) {}

  /** Gives undefined for the right key. A throttled address learns nothing about its guess. */
  check(given: string, headers: Headers): KeyFailure | undefined {
    const address = addressOf(headers);
    const now = Date.now();
    const fresh = { wrong: 0, until: now + OAUTH_LIMITS.wrongKeySeconds * 1000 };
    const earlier = this.guesses.get(address);
    const guesses = earlier && now < earlier.until ? earlier : fresh;
    // The clock may have been set back.
    guesses.until = Math.min(guesses.until, fresh.until);
    this.guesses.set(address, guesses);
    if (guesses.wrong >= OAUTH_LIMITS.wrongKeys) {
      return { kind: "throttled", seconds: Math.ceil((guesses.until - now) / 1000) };
    }
    if (isSameSecret(given.trim(), this.accessKey)) return undefined;
    guesses.wrong += 1;
    return { kind: "wrong" };
  }
}
