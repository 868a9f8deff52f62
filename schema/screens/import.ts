import { z } from "zod";
import { importChoices } from "../import.js";
import { get, nothing, post } from "./route.js";

/** From one field with commas, or from a tick box each. */
const keys = z.coerce.string().default("");

export const importForm = importChoices.extend({
  text: z.string().optional(),
  file: z.instanceof(File).optional(),
  /** The previewed text, as base64url, since a browser changes the line endings of a field. */
  packed: z.string().optional(),
  name: z.string().optional(),
  /** Marks of the named file's first lines. A text that keeps none of them is not that file. */
  fileLines: keys,
  /** The lines that had a tick box, and those of them that were ticked. */
  offered: keys,
  ticked: keys,
});
export type ImportForm = z.infer<typeof importForm>;

export const importRoutes = {
  startImport: get("/import", nothing),
  previewImport: post("/import", importForm),
  editImport: post("/import/edit", importForm),
  saveImport: post("/import/save", importForm),
};
