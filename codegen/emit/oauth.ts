import type { DiscoveryDefinition } from "../../schema/discovery.js";
import type { OAuthEndpoint } from "../../schema/oauth.js";
import { ensure } from "../model/checks.js";
import { type Files, importLine, literal, pascalCase, sourceFile } from "../print.js";

function inputSchema({ name, query, body }: OAuthEndpoint): string {
  ensure(!query !== !body, `The endpoint ${name} needs either a query or a body.`);
  return `oauthEndpoints.${name}.${query ? "query" : "body.schema"}`;
}

function documentExpression({ document }: DiscoveryDefinition): string {
  return literal(document).replace(/"\{origin\}([^"]*)"/g, (_, path: string) =>
    path ? `\`\${origin}${path}\`` : "origin",
  );
}

export function emitOAuth(endpoints: OAuthEndpoint[], documents: DiscoveryDefinition[]): Files {
  const inputType = ({ name }: OAuthEndpoint): string => `${pascalCase(name)}Input`;
  return {
    "src/generated/oauth.ts": sourceFile(
      "schema/oauth.ts and schema/discovery.ts",
      'import type { z } from "zod";',
      importLine(["type OAuthEndpoint", "oauthEndpoints"], "../../schema/oauth.js"),
      "",
      ...endpoints.map((e) => `export type ${inputType(e)} = z.output<typeof ${inputSchema(e)}>;`),
      "",
      "type Handler<Input, Context> = (input: Input, context: Context) => Response | Promise<Response>;",
      "",
      "export type RegisterEndpoint<Context> = <Input>(endpoint: OAuthEndpoint, input: z.ZodType<Input, z.ZodTypeDef, unknown>, handle: Handler<Input, Context>) => void;",
      "",
      "export interface OAuthHandlers<Context> {",
      ...endpoints.map((e) => `${e.name}: Handler<${inputType(e)}, Context>;`),
      "}",
      "",
      "export function registerEndpoints<Context>(register: RegisterEndpoint<Context>, handlers: OAuthHandlers<Context>): void {",
      ...endpoints.map(
        (e) => `register(oauthEndpoints.${e.name}, ${inputSchema(e)}, handlers.${e.name});`,
      ),
      "}",
      "",
      "export function discoveryDocuments(origin: string): { paths: string[]; document: object }[] {",
      "return [",
      ...documents.map(
        (d) => `{ paths: ${literal(d.paths)}, document: ${documentExpression(d)} },`,
      ),
      "];",
      "}",
    ),
  };
}
