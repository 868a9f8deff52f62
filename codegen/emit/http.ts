import { endpoints } from "../../schema/http.js";
import type { Files } from "../print.js";
import { emitOpenApi } from "./openapi.js";

export function emitHttp(version: string): Files {
  return emitOpenApi(endpoints, version);
}
