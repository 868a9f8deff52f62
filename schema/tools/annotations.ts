export const READS = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};
export const ADDS = { ...READS, readOnlyHint: false };
export const DESTROYS = { ...ADDS, destructiveHint: true };
