import { z } from "zod";

/** In milliseconds. No job waits longer for a retry, whatever a service asks. */
export const LONGEST_WAIT = 86_400_000;

/** What a job knows of the failures that it has had in a row. */
export const retry = z.object({
  since: z.string().datetime(),
  inARow: z.number().int().min(0),
  retryAt: z.string().datetime(),
});
export type Retry = z.infer<typeof retry>;
