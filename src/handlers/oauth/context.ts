import type { Grants } from "../../runtime/auth/grants.js";
import type { Site } from "../web/requests/context.js";

export interface OAuthContext extends Site {
  request: Request;
  grants: Grants;
}
