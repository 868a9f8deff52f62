import { CONSENT } from "../mirror.js";
import { wholeNumber } from "../values.js";
import { type CommandDefinition, flag, json } from "./define.js";

export const jobCommands = {
  compress: {
    summary: "Have your own model do all pending compressions now",
    opens: "existing memory",
    options: { json },
  },
  mirror: {
    summary: "Bring the Google Doc up to date now",
    opens: "memory",
    options: {
      takeOver: flag("overwrite a Doc that holds other text, saving that text first"),
      json,
    },
  },
  "google-auth": {
    summary: "Get the mirror's refresh token from Google, on a computer with a browser",
    opens: "nothing",
    options: {
      port: {
        takes: "port",
        description: "the local port that Google redirects to",
        schema: wholeNumber(0, 65_535).default(CONSENT.port),
      },
    },
  },
} satisfies Record<string, CommandDefinition>;
