import { mcp } from "../../../schema/http.js";
import { OAuthError } from "../../runtime/auth/oauth-error.js";

/** Clients spell the resource in several ways, or leave it out. */
export function resourceProblem(
  given: string | string[] | undefined,
  origin: string,
): OAuthError | undefined {
  const ours = ["/", mcp.path, `${mcp.path}/`].map((path) => new URL(path, origin).href);
  const isOurs = (uri: string): boolean => URL.canParse(uri) && ours.includes(new URL(uri).href);
  if ([given ?? []].flat().every(isOurs)) return undefined;
  return new OAuthError("invalid_target", `resource must be ${origin}${mcp.path}`);
}
