// Every address of the owner's page. src/handlers/web/routes.ts gives each its handler.
import { z } from "zod";
import { EXPORT_FORMATS, type ExportFormat } from "../export.js";
import { accessRoutes } from "./access.js";
import { healthRoutes } from "./health.js";
import { importRoutes } from "./import.js";
import { memoryRoutes } from "./memories.js";
import { nowRoutes, reviewRoutes } from "./now.js";
import { checkbox, download, get, nothing, oneOf, ownAddress, post } from "./route.js";
import { summaryRoutes } from "./summaries.js";

const backupQuery = z.object({ without_withdrawn: checkbox });
const format = oneOf(Object.keys(EXPORT_FORMATS) as [ExportFormat]).default("txt");

const signInForm = z.object({
  access_key: z.string().default(""),
  /** Where the owner was going. */
  next: ownAddress.catch("/"),
  /** Names a form that was sent while signed out, to be carried out now. */
  waiting: z.string().optional(),
});
export type SignInForm = z.output<typeof signInForm>;

/** These need no sign-in. */
export const signInRoutes = {
  signIn: post("/", signInForm),
  signInToGoOn: get("/sign-in", signInForm.pick({ waiting: true })),
  signOut: post("/sign-out", nothing),
  signedOut: get("/signed-out", z.object({ everywhere: checkbox })),
};

/** Where nginx sends an upload that it refuses. */
export const tooLarge = get("/too-large", nothing);

export const pageRoutes = {
  ...signInRoutes,
  ...nowRoutes,
  ...reviewRoutes,
  ...memoryRoutes,
  ...summaryRoutes,
  ...importRoutes,
  ...accessRoutes,
  ...healthRoutes,
  signOutEverywhere: post("/access/sign-out", nothing),
  export: download("/export", backupQuery.extend({ format, current: checkbox })),
  backup: download("/backup", backupQuery),
  /** A page with which a form was answered. */
  reply: get("/replies/:reply", z.object({ reply: z.string() })),
};

export type RouteName = keyof typeof pageRoutes;
export type InputOf<Name extends RouteName> = z.output<(typeof pageRoutes)[Name]["input"]>;
