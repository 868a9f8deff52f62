import type { Endpoint } from "../../schema/http.js";
import { ensure } from "../model/checks.js";
import { type Files, sourceFile } from "../print.js";

function inputSchema(name: string, endpoint: Endpoint): string {
  const sources = (["query", "form", "json"] as const).filter((source) => endpoint[source]);
  ensure(sources.length === 1, `The endpoint ${name} needs one of a query, a form and JSON.`);
  return `oauthEndpoints.${name}.${sources[0]}`;
}

export function emitOAuth(endpoints: Record<string, Endpoint>): Files {
  const inputs = Object.entries(endpoints).map(([name, endpoint]) => ({
    name,
    schema: inputSchema(name, endpoint),
  }));
  return {
    "src/generated/oauth.ts": sourceFile(
      "schema/oauth.ts",
      'import type { z } from "zod";',
      'import { oauthEndpoints } from "../../schema/oauth.js";',
      "",
      "type Handler<Input, Site> = (input: Input, site: Site, request: Request) => Response | Promise<Response>;",
      "",
      "export type MountEndpoint<Site> = <Input>(name: keyof typeof oauthEndpoints, input: z.ZodType<Input, z.ZodTypeDef, unknown>, handle: Handler<Input, Site>) => void;",
      "",
      "export interface OAuthHandlers<Site> {",
      ...inputs.map(({ name, schema }) => `${name}: Handler<z.output<typeof ${schema}>, Site>;`),
      "}",
      "",
      "export function registerEndpoints<Site>(mount: MountEndpoint<Site>, handlers: OAuthHandlers<Site>): void {",
      ...inputs.map(({ name, schema }) => `mount("${name}", ${schema}, handlers.${name});`),
      "}",
    ),
  };
}
