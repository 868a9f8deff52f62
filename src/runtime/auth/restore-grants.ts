import type { Grant, StoredGrants } from "../../../schema/grants.js";
import { isLive } from "./rotation.js";

export interface RestoredGrants {
  /** What GRANTS.json is to hold. */
  grants: StoredGrants;
  /** The names of the backup's clients that have access afterwards. */
  connected: string[];
  /** The names of the backup's clients that have been revoked since. */
  keptRevoked: string[];
}

/** What either side has revoked stays revoked. Of a grant that both hold, the folder's copy stands. */
export function mergeRestoredGrants(
  archived: StoredGrants,
  inFolder?: StoredGrants,
): RestoredGrants {
  const { grants: own = [], revoked: ownRevoked = [], revokedListedSince = 0 } = inFolder ?? {};
  const revoked = new Set([...archived.revoked, ...ownRevoked]);
  const held = new Set(own.map(({ hash }) => hash));
  const offered = archived.grants.filter(({ hash }) => !held.has(hash));
  const isRevoked = ({ hash, approvedAt }: Grant): boolean =>
    revoked.has(hash) || approvedAt < revokedListedSince;
  const grants = [
    ...offered.filter((grant) => !isRevoked(grant)),
    ...own.filter(({ hash }) => !revoked.has(hash)),
  ];
  const inBackup = new Set(archived.grants.map(({ hash }) => hash));
  return {
    grants: {
      grants,
      revoked: [...revoked],
      revokedListedSince: Math.max(revokedListedSince, archived.revokedListedSince),
    },
    connected: grants
      .filter((grant) => inBackup.has(grant.hash) && isLive(grant))
      .map(({ name }) => name),
    keptRevoked: offered.filter(isRevoked).map(({ name }) => name),
  };
}
