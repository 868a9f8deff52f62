import { z } from "zod";
import { givenName } from "../oauth.js";
import { checkbox, get, nothing, post } from "./route.js";

const name = givenName.default("");
const client = z.object({ client: z.string() });

export const accessRoutes = {
  access: get("/access", nothing),
  revoke: post("/access", client),
  rename: post("/access/name", client.extend({ name })),
  setLevel: post("/access/level", client.extend({ read_only: checkbox })),
  addToken: post("/access/token", z.object({ name, read_only: checkbox })),
  setUp: post("/access/set-up", z.object({ agent: z.string() })),
};
