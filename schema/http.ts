import { z } from "zod";

export interface Endpoint {
  method: "GET" | "POST";
  path: string;
  summary: string;
  needsToken?: true;
  /** A person reads its answers: errors are pages, and other origins may not call it. */
  isPage?: true;
  query?: z.AnyZodObject;
  form?: z.ZodTypeAny;
  json?: z.ZodTypeAny;
  /** By status. A reply in JSON has a schema beside its description. */
  responses: Record<number, string | { description: string; schema: z.ZodTypeAny }>;
}

const jsonRpc = z.object({ jsonrpc: z.literal("2.0") }).passthrough();
const jsonRpcOrBatch = z.union([jsonRpc, z.array(jsonRpc)]);
const unauthorized = "No valid token; WWW-Authenticate holds the challenge";
export const healthReply = z.strictObject({ ok: z.boolean(), version: z.string() });

export const mcp = {
  method: "POST",
  path: "/mcp",
  summary: "MCP over stateless Streamable HTTP, in both protocol eras",
  needsToken: true,
  json: jsonRpcOrBatch,
  responses: {
    200: { description: "The reply", schema: jsonRpcOrBatch },
    202: "A notification was taken",
    400: { description: "Not a valid MCP request", schema: jsonRpc },
    401: unauthorized,
    403: "Host or Origin is not allowed",
    404: { description: "Unknown method (2026-07-28 only)", schema: jsonRpc },
    413: "The body is too large",
    415: { description: "The body is not application/json", schema: jsonRpc },
  },
} satisfies Endpoint;

export const health = {
  method: "GET",
  path: "/healthz",
  summary: "Whether the store takes writes",
  responses: {
    200: { description: "It does", schema: healthReply },
    503: { description: "It refuses writes", schema: healthReply },
  },
} satisfies Endpoint;

/** The JSON that a client's start-up hook may print, and that Gemini CLI's must. */
export function hookOutput(additionalContext: string): object {
  return { hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } };
}

export const brief = {
  method: "GET",
  path: "/brief",
  summary: "The pins, what is due and the newest memories, for a client's start-up hook",
  needsToken: true,
  query: z.object({
    format: z.enum(["text", "json"], { message: "must be text or json" }).default("text"),
  }),
  responses: {
    200: "Plain text, or JSON that holds it in hookSpecificOutput.additionalContext",
    400: "Unknown format",
    401: unauthorized,
    503: "The store cannot be read",
  },
} satisfies Endpoint;

export const calendar = {
  method: "GET",
  path: "/calendar.ics",
  summary: "The dates of current memories, for a calendar to subscribe to",
  // In the query, which neither we nor the supplied nginx site log.
  query: z.object({ key: z.string().describe("From `clients add <name> --calendar`") }),
  responses: {
    200: "An iCalendar file",
    401: "No valid calendar key",
    503: "The store cannot be read",
  },
} satisfies Endpoint;

export function calendarUrl(origin: string, key: string): string {
  return `${origin}${calendar.path}?key=${key}`;
}

export const privacy = {
  method: "GET",
  path: "/privacy",
  summary: "The privacy policy, which Google's consent screen asks for",
  responses: { 200: "The page" },
} satisfies Endpoint;

export const favicon = {
  method: "GET",
  path: "/favicon.ico",
  summary: "The icon that clients show for this server",
  responses: { 200: "The icon" },
} satisfies Endpoint;

export const endpoints = { mcp, brief, calendar, health, privacy, favicon };
