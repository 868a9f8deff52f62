import { RESOURCE_METADATA_PATH } from "../../../schema/discovery.js";
import { SCOPE } from "../../../schema/oauth.js";
import type { Topic } from "../../../schema/topics.js";
import { errorResponse } from "./app.js";

/** Whoever presented a valid token. `name` is recorded as the writer of its memories. */
export interface Caller {
  id: string;
  name: string;
  isReadOnly: boolean;
  /** The only topics that it may see. */
  topics?: Topic[];
}

export interface TokenCheck {
  origin: string;
  authenticate: (token: string) => Promise<Caller | undefined>;
}

function challenge(origin: string, hadToken: boolean): Response {
  const metadata = origin + RESOURCE_METADATA_PATH;
  const error = hadToken ? 'error="invalid_token", ' : "";
  return errorResponse(
    401,
    hadToken ? "invalid_token" : "unauthorized",
    "Sign in with OAuth, or send a named token or the static one as Authorization: Bearer.",
    { "www-authenticate": `Bearer ${error}resource_metadata="${metadata}", scope="${SCOPE}"` },
  );
}

/** The caller, or the 401 that turns the request away. */
export async function admit(tokenCheck: TokenCheck, headers: Headers): Promise<Caller | Response> {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  const caller = token === undefined ? undefined : await tokenCheck.authenticate(token);
  return caller ?? challenge(tokenCheck.origin, token !== undefined);
}
