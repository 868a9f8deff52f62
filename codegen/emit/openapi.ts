import { generateSchema } from "@anatine/zod-openapi";
import type { oas31 } from "openapi3-ts";
import type { z } from "zod";
import type { EndpointDefinition } from "../../schema/define.js";
import { ensureUnique } from "../model/checks.js";
import type { Files } from "../print.js";

export function emitOpenApi(endpoints: EndpointDefinition[], version: string): Files {
  ensureUnique(
    "route",
    endpoints.map(({ method, path }) => `${method} ${path}`),
  );
  const paths: oas31.PathsObject = {};
  for (const endpoint of endpoints) {
    const method = endpoint.method.toLowerCase();
    paths[endpoint.path] = { ...paths[endpoint.path], [method]: operation(endpoint) };
  }
  const document: oas31.OpenAPIObject = {
    openapi: "3.1.0",
    info: { title: "Apocrypha", version },
    paths,
    components: { securitySchemes: { bearer: { type: "http", scheme: "bearer" } } },
  };
  return { "src/generated/openapi.json": JSON.stringify(document, null, 2) };
}

function operation(endpoint: EndpointDefinition): oas31.OperationObject {
  const { name, summary, needsToken, query, body, responses } = endpoint;
  return {
    operationId: name,
    summary,
    security: needsToken ? [{ bearer: [] }] : [],
    parameters: query && queryParameters(query),
    requestBody: body && { required: true, content: content(body.mediaType, body.schema) },
    responses: Object.fromEntries(
      Object.entries(responses).map(([status, { description, schema }]) => [
        status,
        { description, content: schema && content("application/json", schema) },
      ]),
    ),
  };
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
