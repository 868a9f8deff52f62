export const EXPORT_FORMATS = {
  txt: { extension: ".txt", mediaType: "text/plain; charset=utf-8" },
  jsonl: { extension: ".jsonl", mediaType: "application/jsonl; charset=utf-8" },
  csv: { extension: ".csv", mediaType: "text/csv; charset=utf-8" },
  md: { extension: ".md", mediaType: "text/markdown; charset=utf-8" },
  ics: { extension: ".ics", mediaType: "text/calendar; charset=utf-8" },
} as const;
export type ExportFormat = keyof typeof EXPORT_FORMATS;
export const FORMAT_NAMES = Object.keys(EXPORT_FORMATS) as [ExportFormat];

export const EXPORT_COLUMNS = ["id", "date", "text", "standing", "topic", "writer"];
