// What a handler of the owner's page may answer.
import type { Markup } from "../parts/html.js";

/** A page. The tabs, the warnings and the last form's outcome are put around it. */
export interface Screen {
  tab?: "now" | "review" | "memories" | "access" | "health";
  title: string;
  lead?: Markup | string | false;
  body: Markup;
  status?: number;
  /** It holds a new token or a withdrawn text, so it is kept for a reload only briefly. */
  isSecret?: boolean;
}

/** What a form did, shown at the top of the page at `location`. `done` and `notDone` make one. */
export interface Outcome {
  location: string;
  /** It quotes no memory, since one may be withdrawn before this is shown. */
  said: Markup | string;
  /** Memories to list under it, as they stand when it is shown. */
  ids?: number[];
  /** A form that takes it back. */
  undo?: Markup | false;
  isWarning?: boolean;
}

export type Reply = Screen | Outcome | Response;
