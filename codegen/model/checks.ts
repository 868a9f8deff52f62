/** A declaration that cannot be turned into working code. */
export class SchemaError extends Error {}

export function ensure(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new SchemaError(problem);
}

export function ensureUnique(kind: string, names: string[]): void {
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  ensure(twice === undefined, `The ${kind} ${twice} is declared twice.`);
}
