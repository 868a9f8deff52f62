// ACTIVITY.json: when each client last did something.
import { z } from "zod";
import { time } from "./grants.js";

const position = z.number().int().min(0);
/** Never the text itself, which may be withdrawn later. */
const written = z.union([
  z.object({ memory: position }),
  z.object({ summary: z.object({ start: position, size: position }) }),
]);

export type Written = z.output<typeof written>;

const clientActivity = z.object({
  id: z.string(),
  /** Its last request of any kind. */
  used: time.optional(),
  woke: time.optional(),
  wrote: time.optional(),
  written: written.optional(),
});

export const storedActivity = z.object({ clients: z.array(clientActivity) });
/** Version 1 had no `used`. */
export const activityFromVersion1 = storedActivity.transform(({ clients }) => ({
  clients: clients.map((client) => ({
    ...client,
    used: Math.max(client.woke ?? 0, client.wrote ?? 0),
  })),
}));

export type ClientActivity = z.output<typeof clientActivity>;
