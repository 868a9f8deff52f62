import { z } from "zod";

export const DOCTOR_LIMITS = {
  /** As long as Claude waits for a discovery document. */
  replyMilliseconds: 10_000,
  /** Of files or damaged memories, in one finding. */
  listedNames: 5,
} as const;

/** What a connector needs from each reply. Other members may be anything. */
export const resourceNeeds = z.object({
  resource: z.string(),
  authorization_servers: z.array(z.string()).nonempty(),
});

export const issuerNeeds = z.object({
  issuer: z.string(),
  authorization_endpoint: z.string(),
  token_endpoint: z.string(),
  registration_endpoint: z.string(),
  code_challenge_methods_supported: z.array(z.string()).refine((all) => all.includes("S256")),
});

export const toolListNeeds = z.object({
  result: z.object({ tools: z.array(z.object({ name: z.string() })) }),
});
