import type { Clients } from "../../runtime/auth/clients.js";
import type { Grants } from "../../runtime/auth/grants.js";
import type { OwnerKey } from "../../runtime/auth/owner-key.js";
import type { Services } from "../../runtime/services.js";

export interface OAuthContext {
  request: Request;
  origin: string;
  services: Services;
  clients: Clients;
  grants: Grants;
  ownerKey: OwnerKey;
}
