// Wording that every edge needs alike.
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function countedMemories(count: number): string {
  return counted(count, "memory", "memories");
}

export function listedIds(ids: readonly number[]): string {
  return ids.map((id) => `#${id}`).join(" ");
}
