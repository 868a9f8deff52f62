// Client ID metadata documents: a client's id is an https URL, at which its name and redirect URIs
// are published (draft-ietf-oauth-client-id-metadata-document).
import { z } from "zod";
import { clientName, isSafeRedirect, OAUTH_LIMITS, redirectUris } from "./oauth.js";

/** Judged as written, since parsing a URL would resolve its dot segments. */
export function isDocumentUrl(clientId: string): boolean {
  const path = /^https:\/\/[^/?@]+(\/[^?]+)/.exec(clientId)?.[1];
  return (
    path !== undefined &&
    !/\/(\.|%2e){1,2}(\/|$)/i.test(path) &&
    clientId.length <= OAUTH_LIMITS.documentUrlCharacters &&
    isSafeRedirect(clientId)
  );
}

/** A list that may be left out, and must otherwise hold `value`. */
function listWith(value: string): z.ZodType<string[] | undefined> {
  return z
    .array(z.string())
    .refine((values) => values.includes(value), `must include ${value}`)
    .optional();
}

export const clientDocument = z
  .object({
    client_id: z.string(),
    client_name: clientName,
    // One document may serve several programs, some with redirects that we do not allow.
    redirect_uris: z
      .array(z.string())
      .transform((uris) => uris.filter(isSafeRedirect))
      .pipe(redirectUris),
    grant_types: listWith("authorization_code"),
    response_types: listWith("code"),
    token_endpoint_auth_methods_supported: z.array(z.string()).optional(),
    token_endpoint_auth_method: z.string().default("none"),
    client_secret: z.undefined({ message: "must not be published" }),
  })
  .refine(
    // ChatGPT names private_key_jwt as its method, and lists none among those that it supports.
    ({ token_endpoint_auth_methods_supported: supported, token_endpoint_auth_method: method }) =>
      (supported ?? [method]).includes("none"),
    { path: ["token_endpoint_auth_method"], message: "must be none" },
  );

const LOOPBACK_CALLBACKS = ["http://localhost/callback", "http://127.0.0.1/callback"];

/**
 * These are never fetched: claude.ai turns away requests from some data centres, and a client that
 * prefers its document does not fall back on registering. `$1` is what the id's group matched.
 */
export const KNOWN_DOCUMENTS = [
  {
    id: /^https:\/\/claude\.ai\/oauth\/mcp-oauth-client-metadata$/,
    name: "Claude",
    redirectUris: ["https://claude.ai/api/mcp/auth_callback"],
  },
  {
    id: /^https:\/\/claude\.ai\/oauth\/claude-code-client-metadata$/,
    name: "Claude Code",
    redirectUris: LOOPBACK_CALLBACKS,
  },
  {
    id: /^https:\/\/chatgpt\.com\/oauth\/codex(\/[\w-]+)?\/client\.json$/,
    name: "Codex",
    redirectUris: LOOPBACK_CALLBACKS.map((uri) => `${uri}$1`),
  },
  {
    id: /^https:\/\/chatgpt\.com\/oauth\/client\.json$/,
    name: "ChatGPT",
    redirectUris: ["https://chatgpt.com/connector_platform_oauth_redirect"],
  },
  {
    id: /^https:\/\/chatgpt\.com\/oauth\/([\w-]+)\/client\.json$/,
    name: "ChatGPT",
    redirectUris: ["https://chatgpt.com/connector/oauth/$1"],
  },
  {
    id: /^https:\/\/vscode\.dev\/oauth\/client-metadata\.json$/,
    name: "Visual Studio Code",
    redirectUris: ["http://127.0.0.1:33418/", "https://vscode.dev/redirect"],
  },
];
