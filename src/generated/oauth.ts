// Generated from schema/oauth.ts by `npm run generate`. Do not edit.
import type { z } from "zod";
import { oauthEndpoints } from "../../schema/oauth.js";

type Handler<Input, Site> = (
  input: Input,
  site: Site,
  request: Request,
) => Response | Promise<Response>;

export type MountEndpoint<Site> = <Input>(
  name: keyof typeof oauthEndpoints,
  input: z.ZodType<Input, z.ZodTypeDef, unknown>,
  handle: Handler<Input, Site>,
) => void;

export interface OAuthHandlers<Site> {
  register: Handler<z.output<typeof oauthEndpoints.register.json>, Site>;
  authorize: Handler<z.output<typeof oauthEndpoints.authorize.query>, Site>;
  approve: Handler<z.output<typeof oauthEndpoints.approve.form>, Site>;
  token: Handler<z.output<typeof oauthEndpoints.token.form>, Site>;
  revoke: Handler<z.output<typeof oauthEndpoints.revoke.form>, Site>;
}

export function registerEndpoints<Site>(
  mount: MountEndpoint<Site>,
  handlers: OAuthHandlers<Site>,
): void {
  mount("register", oauthEndpoints.register.json, handlers.register);
  mount("authorize", oauthEndpoints.authorize.query, handlers.authorize);
  mount("approve", oauthEndpoints.approve.form, handlers.approve);
  mount("token", oauthEndpoints.token.form, handlers.token);
  mount("revoke", oauthEndpoints.revoke.form, handlers.revoke);
}
