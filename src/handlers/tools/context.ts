import type { Written } from "../../../schema/activity.js";
import type { ToolInput, ToolKey } from "../../../schema/tools.js";
import type { Topic } from "../../../schema/topics.js";
import type { Services } from "../../runtime/services.js";

/** All that the wording of a reply needs to know of its caller. */
export interface Reader {
  isReadOnly?: boolean;
  /** For a person at a terminal, who reads all pages at once and is given commands, not calls. */
  terminal?: (tool: ToolKey, given: object) => string;
}

export interface ToolContext extends Reader {
  services: Services;
  /** Who is calling, as seals will name them. */
  writer: string;
  /** Tells two clients of one name apart. */
  clientId?: string;
  /** The topics that the caller is limited to, if it is. */
  topics?: readonly Topic[];
  /** The process ends with this call, so it cannot know which pages were read before. */
  isOneOff?: boolean;
  /** Told what the call stored, once it is stored. */
  onWrite?: (written: Written) => void;
}

export type Handler<Key extends ToolKey> = (
  input: ToolInput<Key>,
  context: ToolContext,
) => Promise<string>;
