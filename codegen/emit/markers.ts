import type { MarkerDefinition } from "../../schema/define.js";
import { ensure, ensureUnique } from "../model/checks.js";
import { type Files, importLine, literal, sourceFile } from "../print.js";

const SOURCE = "schema/markers.ts";
const TYPES = { flag: "boolean", ids: "number[]", day: "string | undefined" };

function typeOf({ holds }: MarkerDefinition): string {
  return typeof holds === "string" ? TYPES[holds] : "string | undefined";
}

function formOf({ holds }: MarkerDefinition): string {
  return typeof holds === "string" ? holds : `matching(/^ (?:${holds.pattern})$/)`;
}

export function emitMarkers(markers: MarkerDefinition[]): Files {
  ensureUnique(
    "marker",
    markers.map(({ name }) => name),
  );
  for (const { name, samples } of markers) {
    ensure(/^[a-z]+$/.test(name), `The marker ${name} must be named in small letters only.`);
    ensure(samples.length > 0, `The marker ${name} needs a sample.`);
  }
  const forms = [
    ...new Set(markers.map(({ holds }) => (typeof holds === "string" ? holds : "matching"))),
  ];
  const cases = markers.map(({ name, samples, lookalikes }) => ({ name, samples, lookalikes }));
  return {
    "src/generated/markers.ts": sourceFile(
      SOURCE,
      importLine([...forms, "type MarkerCodec", "markerCodecOf"], "../runtime/marker-wire.js"),
      "",
      "export interface Markers {",
      ...markers.map(
        (marker) => `/** ${marker.description} */\n${marker.name}: ${typeOf(marker)};`,
      ),
      "}",
      "",
      "export const markerCodec: MarkerCodec<Markers> = markerCodecOf<Markers>({",
      ...markers.map((marker) => `${marker.name}: ${formOf(marker)},`),
      "});",
    ),
    "test/generated/markers.test.ts": sourceFile(
      SOURCE,
      importLine(["markerCodec"], "../../src/generated/markers.js"),
      importLine(["markerContract"], "../support/marker-contract.js"),
      "",
      `markerContract(markerCodec, ${literal(cases)});`,
    ),
  };
}
