import { z } from "zod";

export const DOCTOR_LIMITS = {
  /** As long as Claude waits for a discovery document. */
  replyMilliseconds: 10_000,
  /** Of files or damaged memories, in one finding. */
  listedNames: 5,
} as const;

/** What a connector needs from the reply. Other members may be anything. */
export const toolListNeeds = z.object({
  result: z.object({ tools: z.array(z.object({ name: z.string() })) }),
});
