import type { Services } from "../../runtime/services.js";

export interface ToolContext {
  services: Services;
  /** Who is calling, as seals will name them. */
  writer: string;
}
