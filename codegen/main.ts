import { parseArgs } from "node:util";
import { settings } from "../schema/settings.js";
import { limitGuide } from "../schema/limit-guide.js";
import { markers } from "../schema/markers.js";
import { oauthEndpoints } from "../schema/oauth.js";
import { records } from "../schema/records.js";
import { sideFiles } from "../schema/side-files.js";
import { tools } from "../schema/tools.js";
import { VERSION } from "../schema/version.js";
import { emitContracts } from "./emit/contracts.js";
import { emitHttp } from "./emit/http.js";
import { emitMarkers } from "./emit/markers.js";
import { emitOAuth } from "./emit/oauth.js";
import { emitRecords } from "./emit/records.js";
import {
  emitLimitReference,
  emitSettingsReference,
  emitSideFileReference,
  emitToolReference,
} from "./emit/reference.js";
import { emitTools } from "./emit/tools.js";
import { SchemaError } from "./model/checks.js";
import { modelRecords } from "./model/records.js";
import { modelTools } from "./model/tools.js";
import { findDrift, format, mendDrift } from "./output.js";
import type { Files } from "./print.js";

function emitAll(): Files {
  const toolModels = modelTools(tools);
  const recordModels = modelRecords(records);
  return {
    ...emitTools(toolModels),
    ...emitRecords(recordModels),
    ...emitMarkers(markers),
    ...emitContracts(toolModels, recordModels),
    ...emitOAuth(oauthEndpoints),
    ...emitHttp(VERSION),
    ...emitToolReference(toolModels),
    ...emitSettingsReference(settings),
    ...emitSideFileReference(sideFiles),
    ...emitLimitReference(limitGuide),
  };
}

try {
  const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
  const files = format(emitAll());
  for (const drift of findDrift(files)) {
    if (check) {
      console.error(`${drift.path} is ${drift.kind}: run \`npm run generate\`.`);
      process.exitCode = 1;
    } else {
      mendDrift(files, drift);
      console.log(`${drift.kind === "orphaned" ? "removed" : "wrote"} ${drift.path}`);
    }
  }
} catch (error) {
  if (!(error instanceof SchemaError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
