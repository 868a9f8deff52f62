import { z } from "zod";
import { importChoices } from "../import.js";
import { get, nothing, post } from "./route.js";

/** Once a text has been previewed it travels `packed`, as base64url. */
export const importForm = importChoices.extend({
  text: z.string().optional(),
  file: z.instanceof(File).optional(),
  packed: z.string().optional(),
  name: z.string().optional(),
  /** The keys of the lines that had a tick box. A ticked one also sends `keep-<key>`. */
  offered: z.string().default(""),
});
export type ImportForm = z.infer<typeof importForm>;

export const importRoutes = {
  startImport: get("/import", nothing),
  previewImport: post("/import", importForm),
  editImport: post("/import/edit", importForm),
  saveImport: post("/import/save", importForm),
};
