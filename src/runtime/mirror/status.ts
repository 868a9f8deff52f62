import type { MirrorState, StoredProblem } from "../../../schema/mirror.js";
import type { Config } from "../config.js";
import { asProblem, readState, toStored } from "./state.js";

const SETTINGS = [
  "GOOGLE_CLIENT_ID",
  "GOOGLE_CLIENT_SECRET",
  "GOOGLE_REFRESH_TOKEN",
  "GOOGLE_DOC_ID",
] as const;

export interface MirrorSetUp {
  configured: boolean;
  /** Empty unless some of the settings are given and others not. */
  missing: string[];
}

export interface MirrorStatus extends MirrorSetUp {
  url: string | null;
  /** How many memories are not known to have reached the Doc. */
  lag: number | null;
  lastSuccess: string | null;
  problem: StoredProblem | null;
}

export function mirrorSetUp(config: Config): MirrorSetUp {
  const unset = SETTINGS.filter((name) => !config[name]);
  return { configured: unset.length === 0, missing: unset.length < SETTINGS.length ? unset : [] };
}

export function whyOff({ missing }: MirrorSetUp): string {
  const names = missing.length > 0 ? missing : SETTINGS;
  return `The Google Doc mirror is off: set ${names.join(", ")}. docs/mirror.md has the steps.`;
}

export function docUrl(id: string): string {
  return `https://docs.google.com/document/d/${encodeURIComponent(id)}/edit`;
}

function knownState(config: Config): Partial<MirrorState> {
  try {
    return readState(config);
  } catch (error) {
    return { problem: toStored(asProblem(error)) };
  }
}

/** From the data folder alone, for a log of this many memories. */
export function mirrorStatus(config: Config, memories: number): MirrorStatus {
  const setUp = mirrorSetUp(config);
  if (!setUp.configured) {
    return { ...setUp, url: null, lag: null, lastSuccess: null, problem: null };
  }
  const { synced, stop, problem } = knownState(config);
  return {
    ...setUp,
    url: docUrl(config.GOOGLE_DOC_ID ?? ""),
    lag: Math.max(0, memories - (synced?.count ?? 0)),
    lastSuccess: synced?.at ?? null,
    problem: stop ?? problem ?? null,
  };
}
