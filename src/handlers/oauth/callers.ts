import type { Logger } from "pino";
import { WRITERS } from "../../../schema/files.js";
import { STATIC_CLIENT } from "../../runtime/auth/clients.js";
import type { Grants } from "../../runtime/auth/grants.js";
import { isSameSecret } from "../../runtime/auth/same-secret.js";
import { Refusal } from "../../runtime/errors.js";
import type { TokenCheck } from "../../runtime/http/bearer.js";

const OWN_WRITERS: string[] = Object.values(WRITERS);

/** The static token comes first, so that it works whatever state the grants are in. */
export function callerCheck(
  bearerToken: string,
  grants: Grants,
  log: Logger,
): TokenCheck["authenticate"] {
  return async (token) => {
    if (isSameSecret(token, bearerToken)) return STATIC_CLIENT;
    try {
      const grant = await grants.authenticate(token);
      if (!grant) return undefined;
      const { id, name, isReadOnly } = grant;
      // A client that calls itself "command line" must not pass for the owner.
      const writer = OWN_WRITERS.includes(name) ? `${name} (a client)` : name;
      return { id, name: writer, isReadOnly };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The challenge leads the owner to the approval page, which explains the damage.
      log.error(error.message);
      return undefined;
    }
  };
}
