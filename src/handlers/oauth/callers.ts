import type { Logger } from "pino";
import { WRITERS } from "../../../schema/files.js";
import { STATIC_CLIENT } from "../../runtime/auth/clients.js";
import type { Grants } from "../../runtime/auth/grants.js";
import { isSameSecret } from "../../runtime/auth/same-secret.js";
import { Refusal } from "../../runtime/errors.js";
import type { McpRoute } from "../../runtime/http/mcp-route.js";

const OWN_WRITERS: string[] = Object.values(WRITERS);

/** The static token comes first, so that it works whatever state the grants are in. */
export function callerCheck(
  bearerToken: string,
  grants: Grants,
  log: Logger,
): McpRoute["authenticate"] {
  return async (token) => {
    if (isSameSecret(token, bearerToken)) return STATIC_CLIENT;
    try {
      const client = await grants.authenticate(token);
      // A seal must not credit the owner with what a client wrote.
      if (!client || !OWN_WRITERS.includes(client.name)) return client;
      return { id: client.id, name: `${client.name} (a client)` };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The challenge leads the owner to the approval page, which explains the damage.
      log.error(error.message);
      return undefined;
    }
  };
}
