import type { SingleBar } from "cli-progress";
import type { OnProgress } from "../../runtime/progress.js";

/** Draws a bar on a terminal while `work` runs. Elsewhere it prints nothing. */
export async function withProgress<Result>(
  label: string,
  work: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work(() => undefined);
  const { default: library } = await import("cli-progress");
  const format = `${label} {bar} {percentage}%`;
  const bar: SingleBar = new library.SingleBar({ format, clearOnComplete: true });
  try {
    return await work((done, total) => {
      if (!bar.isActive) bar.start(total, done);
      bar.setTotal(total);
      bar.update(done);
    });
  } finally {
    bar.stop();
  }
}
