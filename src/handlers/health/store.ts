import { DOCTOR_LIMITS } from "../../../schema/doctor.js";
import { GrantFile } from "../../runtime/auth/grant-file.js";
import type { Config } from "../../runtime/config.js";
import { asDiskRefusal, Refusal } from "../../runtime/errors.js";
import type { Store } from "../../runtime/store/store.js";
import { readSecrets } from "../../runtime/own-secrets.js";
import { verify } from "../../runtime/store/damage/verify.js";
import { countedMemories } from "../words.js";
import { type Outcome, ok, problem } from "./result.js";

/** A refusal words its own remedy. */
function unreadable(what: string, thrown: unknown): Outcome[] {
  const error = asDiskRefusal(thrown);
  if (!(error instanceof Refusal)) throw error;
  return [problem(`${what} cannot be read.`, error.message)];
}

function examineFile(what: string, read: () => unknown): Outcome[] {
  try {
    read();
    return [];
  } catch (error) {
    return unreadable(what, error);
  }
}

async function examineRecords(store: Store): Promise<Outcome[]> {
  const { memories, findings, findingCount } = await verify(store);
  if (findingCount === 0)
    return [ok(`${countedMemories(memories)} in ${store.dir}, and no damage.`)];
  const shown = findings.slice(0, DOCTOR_LIMITS.listedNames);
  const unshown = findingCount - shown.length;
  return [
    ...shown.map((one) => problem(`${one.subject}: ${one.problem}`, one.remedy)),
    ...(unshown > 0 ? [problem(`And ${unshown} more.`, "Run `apocrypha verify`.")] : []),
  ];
}

export async function examineStore(config: Config, store: Store): Promise<Outcome[]> {
  return [
    ...(await examineRecords(store).catch((error: unknown) => unreadable("The store", error))),
    ...examineFile("The generated secrets", () => readSecrets(config)),
    ...examineFile("The connected clients", () => new GrantFile(store.dir).current()),
  ];
}
