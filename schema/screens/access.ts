import { z } from "zod";
import { givenName, topicLimit } from "../oauth.js";
import { checkbox, get, nothing, post } from "./route.js";

const name = givenName.default("");
const topics = topicLimit.default("all");
const client = z.object({ client: z.string() });

export const accessRoutes = {
  access: get("/access", nothing),
  revoke: post("/access", client),
  rename: post("/access/name", client.extend({ name })),
  setLimits: post("/access/limits", client.extend({ read_only: checkbox, topics })),
  addToken: post("/access/token", z.object({ name, read_only: checkbox, topics })),
  addCalendar: post("/access/calendar", z.object({ name, topics })),
  setUp: post("/access/set-up", z.object({ agent: z.string(), topics })),
};
