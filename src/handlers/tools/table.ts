import type { ToolHandlers } from "../../generated/tools.js";
import { limitedTo, type Services } from "../../runtime/services.js";
import { Toolbox } from "../../runtime/toolbox.js";
import type { ToolContext } from "./context.js";
import { forget } from "./forget.js";
import { label } from "./label.js";
import { list } from "./list.js";
import { note } from "./note.js";
import { recall } from "./recall.js";
import { search } from "./search.js";
import { sleep } from "./sleep.js";
import { wake } from "./wake.js";
import { withdraw } from "./withdraw.js";
import { zoom } from "./zoom.js";

const handlers: ToolHandlers<ToolContext> = {
  wake,
  note,
  sleep,
  recall,
  forget,
  zoom,
  search,
  withdraw,
  list,
  label,
};

/** Every handler gets only the store that its caller may see, so none has to check. */
function confine(context: ToolContext): ToolContext {
  return { ...context, services: limitedTo(context.services, context.topics) };
}

export function openToolbox({ config, log }: Services): Toolbox<ToolContext> {
  return new Toolbox(handlers, config.APOCRYPHA_OWNER, log, confine);
}
