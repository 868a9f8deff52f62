/** Its message says what to do next and is safe to show to a client: no path, no secret. */
export class Refusal extends Error {
  constructor(
    message: string,
    /** A command of ours that would help, such as "repair". An edge shows it ready to paste. */
    readonly command?: string,
  ) {
    super(message);
  }
}

/** The disk failed, as opposed to the request being wrong. */
export class DiskRefusal extends Refusal {}

export function errorCode(error: unknown): string | undefined {
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}

const NO_PERMISSION = "this user may not use the memory's files; check their owner and mode";
const DISK_CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full; free some space",
  EDQUOT: "the disk quota is used up; free some space",
  EFBIG: "a file has reached the size limit; raise the limit",
  EROFS: "the disk is read-only; make it writable",
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  ENOENT: "a folder or file is gone; put it back",
};

/** System errors name paths, so they are reworded. Any other error passes through. */
export function asDiskRefusal(error: unknown): unknown {
  if (!(error instanceof Error && "syscall" in error)) return error;
  const code = errorCode(error) ?? "unknown";
  const cause = DISK_CAUSES[code] ?? "the disk reported an error; check the disk";
  return new DiskRefusal(
    `The call failed (${code}): ${cause}, then try again. No earlier memory is lost.`,
  );
}

/** For a promise's `catch`. */
export function throwAsDiskRefusal(error: unknown): never {
  throw asDiskRefusal(error);
}

/** The refusal that an error is, or that a system error amounts to. Any other is thrown on. */
export function refusalOf(error: unknown): Refusal {
  const refusal = asDiskRefusal(error);
  if (refusal instanceof Refusal) return refusal;
  throw error;
}

/** For logs. Messages are left out, since they can quote memory text or a token. */
export function describeForLog(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const frames = error.stack?.split("\n").filter((line) => line.startsWith("    at "));
  return { type: error.name, code: errorCode(error), frames };
}
