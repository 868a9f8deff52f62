// The forms of the owner's Access page.
import { z } from "zod";
import { givenName } from "./oauth.js";
import { PAGE_PATHS } from "./page.js";

export const ACCESS_PATHS = {
  revoke: PAGE_PATHS.access,
  rename: `${PAGE_PATHS.access}/name`,
  level: `${PAGE_PATHS.access}/level`,
  token: `${PAGE_PATHS.access}/token`,
  setUp: `${PAGE_PATHS.access}/set-up`,
} as const;

const name = givenName.default("");
const read_only = z.string().optional().transform(Boolean);

export const clientForm = z.object({ client: z.string() });
export const renameForm = clientForm.extend({ name });
export const levelForm = clientForm.extend({ read_only });
export const tokenForm = z.object({ name, read_only });
export const setUpForm = z.object({ agent: z.string() });
