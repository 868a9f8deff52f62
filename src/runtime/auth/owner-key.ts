import { isIP } from "node:net";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { OAUTH_LIMITS } from "../../../schema/oauth.js";
import { isSameSecret } from "./tokens.js";

export type KeyFailure = { kind: "wrong" } | { kind: "throttled"; seconds: number };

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
  private readonly addresses = new Set<string>();
  private readonly guesses = new RateLimiterMemory({
    points: OAUTH_LIMITS.wrongKeys,
    duration: OAUTH_LIMITS.wrongKeySeconds,
  });

  constructor(private readonly accessKey: string) {}

  /** Gives undefined for the right key. A throttled address learns nothing about its guess. */
  async check(given: string, headers: Headers): Promise<KeyFailure | undefined> {
    const address = addressOf(headers);
    await this.track(address);
    try {
      // Counted before it is compared, so that parallel guesses cannot slip past.
      await this.guesses.consume(address);
    } catch (refusal) {
      const seconds = Math.ceil((refusal as RateLimiterRes).msBeforeNext / 1000);
      // The clock may have been set back.
      return { kind: "throttled", seconds: Math.min(seconds, OAUTH_LIMITS.wrongKeySeconds) };
    }
    if (!isSameSecret(given.trim(), this.accessKey)) return { kind: "wrong" };
    await this.guesses.reward(address);
    return undefined;
  }

  /** Forgets the address heard from longest ago, so that memory stays bounded. */
  private async track(address: string): Promise<void> {
    this.addresses.delete(address);
    this.addresses.add(address);
    if (this.addresses.size <= OAUTH_LIMITS.throttledAddresses) return;
    const [oldest = ""] = this.addresses;
    this.addresses.delete(oldest);
    await this.guesses.delete(oldest);
  }
}
