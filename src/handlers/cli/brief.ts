import { brief } from "../tools/head.js";
import { type Handler, report } from "./terminal.js";

export const printBrief: Handler<"brief"> = async (services, options) => {
  const text = await brief(services);
  report(options, { ok: true, text }, [text]);
};
