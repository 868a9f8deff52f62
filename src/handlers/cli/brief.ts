import type { Input } from "../../../schema/commands/all.js";
import type { Services } from "../../runtime/services.js";
import { brief } from "../tools/brief.js";
import { report } from "./output.js";

export async function printBrief(services: Services, options: Input<"brief">): Promise<void> {
  const text = await brief(services);
  report(options, { ok: true, text }, [text]);
}
