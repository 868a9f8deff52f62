import { mcp } from "./http.js";
import { AUTH_METHODS, GRANT_TYPES, oauthEndpoints, SCOPE } from "./oauth.js";

const ISSUER_METADATA_PATH = "/.well-known/oauth-authorization-server";
const RESOURCE = "/.well-known/oauth-protected-resource";
export const RESOURCE_METADATA_PATH = RESOURCE + mcp.path;

export const discovery = {
  resourceMetadata: {
    summary: "Protected resource metadata (RFC 9728)",
    paths: [RESOURCE_METADATA_PATH, RESOURCE],
    document: (origin: string) => ({
      resource: origin + mcp.path,
      resource_name: "Apocrypha",
      authorization_servers: [origin],
      scopes_supported: [SCOPE],
      bearer_methods_supported: ["header"],
    }),
  },
  serverMetadata: {
    summary: "Authorization server metadata (RFC 8414)",
    // Clients try all four names, and some give up at the first 404.
    paths: [ISSUER_METADATA_PATH, "/.well-known/openid-configuration"].flatMap((path) => [
      path,
      path + mcp.path,
    ]),
    document: (origin: string) => ({
      issuer: origin,
      authorization_endpoint: origin + oauthEndpoints.authorize.path,
      token_endpoint: origin + oauthEndpoints.token.path,
      registration_endpoint: origin + oauthEndpoints.register.path,
      revocation_endpoint: origin + oauthEndpoints.revoke.path,
      // Without offline_access here, ChatGPT may never refresh.
      scopes_supported: [SCOPE, "offline_access"],
      response_types_supported: ["code"],
      response_modes_supported: ["query"],
      grant_types_supported: GRANT_TYPES,
      code_challenge_methods_supported: ["S256"],
      token_endpoint_auth_methods_supported: AUTH_METHODS,
      revocation_endpoint_auth_methods_supported: AUTH_METHODS,
      client_id_metadata_document_supported: true,
      authorization_response_iss_parameter_supported: true,
    }),
  },
};
