import { z } from "zod";
import type { EndpointDefinition } from "../../schema/define.js";
import { type DiscoveryDefinition, discovery } from "../../schema/discovery.js";
import { endpoints } from "../../schema/http.js";
import { oauthEndpoints } from "../../schema/oauth.js";
import type { Files } from "../print.js";
import { emitOAuth } from "./oauth.js";
import { emitOpenApi } from "./openapi.js";

function fieldSchema(value: unknown): z.ZodTypeAny {
  if (Array.isArray(value)) return z.array(z.string());
  return typeof value === "boolean" ? z.boolean() : z.string();
}

function discoveryEndpoints(definition: DiscoveryDefinition): EndpointDefinition[] {
  const { name, summary, paths, document } = definition;
  const fields = Object.entries(document).map(([key, value]) => [key, fieldSchema(value)] as const);
  const schema = z.object(Object.fromEntries(fields)).strict();
  return paths.map((path, index) => ({
    name: index === 0 ? name : `${name}Alias${index}`,
    method: "GET",
    path,
    summary,
    responses: { 200: { description: "The document", schema } },
  }));
}

export function emitHttp(version: string): Files {
  const oauth = Object.values(oauthEndpoints);
  return {
    ...emitOpenApi([...endpoints, ...discovery.flatMap(discoveryEndpoints), ...oauth], version),
    ...emitOAuth(oauth, discovery),
  };
}
