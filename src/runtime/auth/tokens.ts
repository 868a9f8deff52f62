import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import { SECRET_PREFIXES } from "../../../schema/oauth.js";

const RANDOM_BYTES = 32;
/** 132 bits: beyond guessing, and half the size in a client id or a list of spent tokens. */
const HASH_CHARACTERS = 22;

export function newSecret(kind: keyof typeof SECRET_PREFIXES): string {
  return SECRET_PREFIXES[kind] + randomBytes(RANDOM_BYTES).toString("base64url");
}

/** PKCE's S256. */
export function challengeOf(verifier: string): string {
  return hash("sha256", verifier, "base64url");
}

/** A fast hash is enough, as these secrets are random. */
export function hashOf(secret: string): string {
  return challengeOf(secret).slice(0, HASH_CHARACTERS);
}

/** Compares hashes, so that neither content nor length shows in the time taken. */
export function isSameSecret(given: string, secret: string): boolean {
  return timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", secret, "buffer"));
}
