import { z } from "zod";
import { discovery } from "../../schema/discovery.js";
import { type Endpoint, endpoints } from "../../schema/http.js";
import { oauthEndpoints } from "../../schema/oauth.js";
import type { Files } from "../print.js";
import { emitOpenApi } from "./openapi.js";

function fieldSchema(value: unknown): z.ZodTypeAny {
  if (Array.isArray(value)) return z.array(z.string());
  return typeof value === "boolean" ? z.boolean() : z.string();
}

function discoveryEndpoints(): Record<string, Endpoint> {
  const all: Record<string, Endpoint> = {};
  for (const [name, { summary, paths, document }] of Object.entries(discovery)) {
    const fields = Object.entries(document("")).map(
      ([key, value]) => [key, fieldSchema(value)] as const,
    );
    const schema = z.object(Object.fromEntries(fields)).strict();
    const responses = { 200: { description: "The document", schema } };
    for (const [index, path] of paths.entries()) {
      all[index === 0 ? name : `${name}Alias${index}`] = {
        method: "GET",
        path,
        summary,
        responses,
      };
    }
  }
  return all;
}

export function emitHttp(version: string): Files {
  return emitOpenApi({ ...endpoints, ...discoveryEndpoints(), ...oauthEndpoints }, version);
}
