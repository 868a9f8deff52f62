import { z } from "zod";
import { givenName, topicChoice } from "../oauth.js";
import { checkbox, get, nothing, post } from "./route.js";

const name = givenName.default("");
const client = z.string();

export const accessRoutes = {
  access: get("/access", nothing),
  revoke: post("/access", z.object({ client })),
  rename: post("/access/name", z.object({ client, name })),
  setLimits: post("/access/limits", topicChoice.extend({ client, read_only: checkbox })),
  addToken: post("/access/token", topicChoice.extend({ name, read_only: checkbox })),
  addCalendar: post("/access/calendar", topicChoice.extend({ name })),
  setUp: post("/access/set-up", topicChoice.extend({ agent: z.string() })),
};
