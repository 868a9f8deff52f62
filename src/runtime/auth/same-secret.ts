import { createHash, timingSafeEqual } from "node:crypto";

/** Compares hashes, so that neither content nor length shows in the time taken. */
export function isSameSecret(given: string, secret: string): boolean {
  const hash = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(hash(given), hash(secret));
}
