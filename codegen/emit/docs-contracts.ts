import type { Files } from "../print.js";

export function emitDocsContracts(): Files {
  return {};
}
