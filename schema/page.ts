import { z } from "zod";
import { LIMITS } from "./limits.js";
import { EXPORT_FORMATS, type ExportFormat } from "./transfer.js";
import { block, wholeNumber } from "./values.js";

/** Limits of the owner's page. docs/page.md explains them. */
export const PAGE_LIMITS = {
  sessionSeconds: 7 * 24 * 3_600,
  /** Past it, the browser that signed in first is signed out. */
  sessions: 100,
  newestMemories: 12,
  memoriesPerPage: 50,
  /** Corrections shown on each side of a memory. */
  chainMemories: 20,
} as const;

export const PAGE_PATHS = {
  now: "/",
  signOut: "/sign-out",
  cover: "/cover",
  block: "/blocks/:range",
  forget: "/blocks/:range/forget",
  memories: "/memories",
  memory: "/memories/:id",
  access: "/access",
  health: "/health",
  verify: "/health/verify",
  export: "/export",
} as const;

const id = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const formats = Object.keys(EXPORT_FORMATS) as [ExportFormat];

/** The text is judged by the note tool, so that a refusal can hand it back as typed. */
export const noteForm = z.object({
  text: z.string().default(""),
  replaces: id.optional(),
  pin: z.string().optional().transform(Boolean),
});
export type Draft = z.output<typeof noteForm>;

/** It carries where the owner was going, and a note that they sent while signed out. */
export const signInForm = noteForm.extend({
  access_key: z.string().default(""),
  next: z
    .string()
    .regex(/^\/(?!\/)[\w/?=&%.+*~-]{0,10000}$/)
    .catch(PAGE_PATHS.now),
});

export const memoriesQuery = z.object({
  q: z
    .string()
    .trim()
    .max(LIMITS.queryCharacters, `must be at most ${LIMITS.queryCharacters} characters`)
    .default(""),
  /** The newest memory of the page. */
  from: id.optional(),
});
export const memoryAddress = z.object({ id });
export const coverQuery = z.object({ size: id.optional() });
export const blockAddress = z.object({ range: block });
export const revokeForm = z.object({ client: z.string() });
export const exportQuery = z.object({
  format: z.enum(formats, { message: `must be one of ${formats.join(", ")}` }).default("txt"),
});
