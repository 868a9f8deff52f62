// Generated from schema/oauth.ts and schema/discovery.ts by `npm run generate`. Do not edit.
import type { z } from "zod";
import { type OAuthEndpoint, oauthEndpoints } from "../../schema/oauth.js";

export type RegisterInput = z.output<typeof oauthEndpoints.register.body.schema>;
export type AuthorizeInput = z.output<typeof oauthEndpoints.authorize.query>;
export type ApproveInput = z.output<typeof oauthEndpoints.approve.body.schema>;
export type TokenInput = z.output<typeof oauthEndpoints.token.body.schema>;
export type RevokeInput = z.output<typeof oauthEndpoints.revoke.body.schema>;

type Handler<Input, Context> = (input: Input, context: Context) => Response | Promise<Response>;

export type RegisterEndpoint<Context> = <Input>(
  endpoint: OAuthEndpoint,
  input: z.ZodType<Input, z.ZodTypeDef, unknown>,
  handle: Handler<Input, Context>,
) => void;

export interface OAuthHandlers<Context> {
  register: Handler<RegisterInput, Context>;
  authorize: Handler<AuthorizeInput, Context>;
  approve: Handler<ApproveInput, Context>;
  token: Handler<TokenInput, Context>;
  revoke: Handler<RevokeInput, Context>;
}

export function registerEndpoints<Context>(
  register: RegisterEndpoint<Context>,
  handlers: OAuthHandlers<Context>,
): void {
  register(oauthEndpoints.register, oauthEndpoints.register.body.schema, handlers.register);
  register(oauthEndpoints.authorize, oauthEndpoints.authorize.query, handlers.authorize);
  register(oauthEndpoints.approve, oauthEndpoints.approve.body.schema, handlers.approve);
  register(oauthEndpoints.token, oauthEndpoints.token.body.schema, handlers.token);
  register(oauthEndpoints.revoke, oauthEndpoints.revoke.body.schema, handlers.revoke);
}

export function discoveryDocuments(origin: string): { paths: string[]; document: object }[] {
  return [
    {
      paths: ["/.well-known/oauth-protected-resource/mcp", "/.well-known/oauth-protected-resource"],
      document: {
        resource: `${origin}/mcp`,
        resource_name: "Apocrypha",
        authorization_servers: [origin],
        scopes_supported: ["apocrypha"],
        bearer_methods_supported: ["header"],
      },
    },
    {
      paths: [
        "/.well-known/oauth-authorization-server",
        "/.well-known/oauth-authorization-server/mcp",
        "/.well-known/openid-configuration",
        "/.well-known/openid-configuration/mcp",
      ],
      document: {
        issuer: origin,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
        revocation_endpoint: `${origin}/revoke`,
        scopes_supported: ["apocrypha", "offline_access"],
        response_types_supported: ["code"],
        response_modes_supported: ["query"],
        grant_types_supported: ["authorization_code", "refresh_token"],
        code_challenge_methods_supported: ["S256"],
        token_endpoint_auth_methods_supported: [
          "none",
          "client_secret_post",
          "client_secret_basic",
        ],
        revocation_endpoint_auth_methods_supported: [
          "none",
          "client_secret_post",
          "client_secret_basic",
        ],
        client_id_metadata_document_supported: true,
        authorization_response_iss_parameter_supported: true,
      },
    },
  ];
}
