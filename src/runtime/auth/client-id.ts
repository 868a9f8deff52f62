// A client's id carries its whole registration, so strangers who register make us store nothing.
// It needs no signature: making one up gives no more than registering would, and grants are bound
// to the whole id, so an altered one is another client.
import { hash, randomBytes } from "node:crypto";
import { parseJson } from "../../../schema/json.js";
import { type Client, LOOPBACK_REDIRECT, packedClient } from "../../../schema/oauth.js";
import { hashOf } from "./tokens.js";

function checksumOf(payload: string): string {
  return hash("sha256", payload).slice(0, 12);
}

export function encodeField(value: unknown): string {
  return Buffer.from(JSON.stringify(value)).toString("base64url");
}

/** Clients set a field that they have no value for to null. */
export function parseWithoutNulls(text: string): unknown {
  return parseJson(text, (_, value: unknown) => value ?? undefined);
}

export function decodeField(text: string): unknown {
  return parseWithoutNulls(Buffer.from(text, "base64url").toString());
}

export function newClientId(name: string, redirectUris: string[], secret?: string): string {
  const nonce = randomBytes(6).toString("base64url");
  const payload = encodeField([1, nonce, secret ? hashOf(secret) : null, name, redirectUris]);
  return `${checksumOf(payload)}.${payload}`;
}

export function clientOf(clientId: string): Client | undefined {
  const [, checksum, payload = ""] = /^(\w+)\.([\w-]+)$/.exec(clientId) ?? [];
  if (checksum !== checksumOf(payload)) return undefined;
  return packedClient.safeParse(decodeField(payload)).data;
}

/** Exactly equal, but for a loopback port, which changes from run to run. */
export function isSameAddress(one: string, other: string): boolean {
  return one.replace(LOOPBACK_REDIRECT, "$1") === other.replace(LOOPBACK_REDIRECT, "$1");
}

/** Where a redirect URI leads, for the owner. Look-alike letters in a host show as punycode. */
export function destinationOf(redirectUri: string): string {
  const { protocol, host } = new URL(redirectUri);
  return protocol.startsWith("http") ? host : `${protocol}//${host}`;
}
