import { generateSchema } from "@anatine/zod-openapi";
import type { oas31 } from "openapi3-ts";
import type { z } from "zod";
import type { Endpoint } from "../../schema/http.js";
import { ensureUnique } from "../model/checks.js";
import type { Files } from "../print.js";

export function emitOpenApi(endpoints: Record<string, Endpoint>, version: string): Files {
  ensureUnique(
    "route",
    Object.values(endpoints).map(({ method, path }) => `${method} ${path}`),
  );
  const paths: oas31.PathsObject = {};
  for (const [name, endpoint] of Object.entries(endpoints)) {
    const method = endpoint.method.toLowerCase();
    paths[endpoint.path] = { ...paths[endpoint.path], [method]: operation(name, endpoint) };
  }
  const document: oas31.OpenAPIObject = {
    openapi: "3.1.0",
    info: { title: "Apocrypha", version },
    paths,
    components: { securitySchemes: { bearer: { type: "http", scheme: "bearer" } } },
  };
  return { "src/generated/openapi.json": JSON.stringify(document, null, 2) };
}

function operation(name: string, endpoint: Endpoint): oas31.OperationObject {
  const { summary, needsToken, query, form, json, responses } = endpoint;
  const body = form ?? json;
  const mediaType = form ? "application/x-www-form-urlencoded" : "application/json";
  return {
    operationId: name,
    summary,
    security: needsToken ? [{ bearer: [] }] : [],
    parameters: query && queryParameters(query),
    requestBody: body && { required: true, content: content(mediaType, body) },
    responses: Object.fromEntries(
      Object.entries(responses).map(([status, reply]) => [status, response(reply)]),
    ),
  };
}

function response(reply: Endpoint["responses"][number]): oas31.ResponseObject {
  if (typeof reply === "string") return { description: reply };
  return { description: reply.description, content: content("application/json", reply.schema) };
}

function queryParameters(query: z.AnyZodObject): oas31.ParameterObject[] {
  return Object.entries(query.shape as z.ZodRawShape).map(([name, schema]) => ({
    name,
    in: "query",
    required: !schema.isOptional(),
    schema: generateSchema(schema),
  }));
}

function content(mediaType: string, schema: z.ZodTypeAny): oas31.ContentObject {
  return { [mediaType]: { schema: generateSchema(schema) } };
}
