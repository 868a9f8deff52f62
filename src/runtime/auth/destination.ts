/** Where a redirect URI leads, for the owner. Look-alike letters in a host show as punycode. */
export function destinationOf(redirectUri: string): string {
  const { protocol, host } = new URL(redirectUri);
  return protocol.startsWith("http") ? host : `${protocol}//${host}`;
}
