import type { Topic } from "../../../schema/topics.js";
import type { Block } from "../../../schema/values.js";
import type { Services } from "../../runtime/services.js";
import type { Spell } from "./replies.js";

export interface ToolContext {
  services: Services;
  /** Who is calling, as seals will name them. */
  writer: string;
  /** Tells two clients of one name apart. */
  clientId?: string;
  isReadOnly?: boolean;
  /** The topics that the caller is limited to, if it is. */
  topics?: readonly Topic[];
  /** The process ends with this call, so it cannot know which pages were read before. */
  isOneOff?: boolean;
  /** For a person at a terminal, who reads all pages at once and is given commands, not calls. */
  terminal?: Spell;
  /** Told what the call stored, once it is stored. */
  onWrite?: (written: { memory: number } | { summary: Block }) => void;
}
