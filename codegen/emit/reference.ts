import { DEFAULT_OWNER } from "../../schema/settings.js";
import type { SettingDefinition, SideFileDefinition } from "../../schema/define.js";
import type { LimitRow } from "../../schema/limit-guide.js";
import { naming } from "../../schema/tools.js";
import type { JsonSchema, ToolModel } from "../model/tools.js";
import { banner, type Files, literal, markdownFile, table } from "../print.js";

export function emitToolReference(tools: ToolModel[]): Files {
  return {
    "docs/tools.md": markdownFile(
      "schema/tools.ts",
      "# Tools",
      "What an assistant is told about each tool. Each is also a command, such as `apocrypha recall rent`. [Using the memory](using.md) explains the replies.",
      ...tools.flatMap(toolSection),
    ),
  };
}

function toolSection({ name, title, description, inputSchema, examples }: ToolModel): string[] {
  const rows = Object.entries(inputSchema.properties ?? {}).map(([argument, schema]) => [
    `\`${argument}\``,
    typeName(schema),
    inputSchema.required?.includes(argument) ? "yes" : "no",
    schema.description ?? "",
  ]);
  return [
    `## \`${name}\`: ${title}`,
    naming(DEFAULT_OWNER, description),
    table(["Argument", "Type", "Required", "Meaning"], rows),
    `Example: \`${name} ${literal(examples.good[0]?.given)}\``,
  ];
}

function typeName({ type = "", items, properties }: JsonSchema): string {
  if (items) return `list of ${typeName(items)}`;
  return properties ? `{${Object.keys(properties).join(", ")}}` : type;
}

function defaultOf({ schema }: SettingDefinition): string {
  return String((schema.parse(undefined) as string | number | undefined) ?? "");
}

function envFileEntry(name: string, setting: SettingDefinition): string[] {
  const { description, example = defaultOf(setting), inEnvFile } = setting;
  if (inEnvFile === "absent") return [];
  return ["", `# ${description}`, `${inEnvFile === "set" ? "" : "#"}${name}=${example}`];
}

export function emitSettingsReference(settings: Record<string, SettingDefinition>): Files {
  const entries = Object.entries(settings);
  return {
    "docs/settings.md": markdownFile(
      "schema/settings.ts",
      "# Settings",
      "Settings are environment variables. An empty value counts as unset. A bad one stops the start, and the message gives the fix.",
      table(
        ["Name", "When unset", "Meaning"],
        entries.map(([name, setting]) => [
          `\`${name}\``,
          setting.fallback ?? (defaultOf(setting) || "none"),
          setting.description,
        ]),
      ),
    ),
    "deploy/apocrypha.env.example": [
      `# ${banner("schema/settings.ts")}`,
      "# In your installed copy, fill in the two secrets (openssl rand -hex 32) and the host name.",
      ...entries.flatMap(([name, setting]) => envFileEntry(name, setting)),
      "",
    ].join("\n"),
  };
}

export function emitLimitReference(guide: Record<string, LimitRow[]>): Files {
  const item = ([what, amount, unit, past]: LimitRow): string => {
    const most = `${amount.toLocaleString("en")} ${unit}`.trim();
    return `- ${what}: **${most}**.${past === "Refused" ? "" : ` ${past}.`}`;
  };
  return {
    "docs/limits.md": markdownFile(
      "schema/limit-guide.ts",
      "# Limits",
      "What exceeds a limit is refused, unless its line says otherwise. The log has no limit, and rates are [nginx's](deploy.md#nginx).",
      ...Object.entries(guide).flatMap(([area, rows]) => [`## ${area}`, rows.map(item).join("\n")]),
    ),
  };
}

const IN_BACKUPS = { always: "yes", withSecrets: "with `--with-secrets`", never: "no" };

export function emitSideFileReference(files: SideFileDefinition[]): Files {
  const cells = ({ name, version, holds, inBackups, ifLost }: SideFileDefinition): string[] => [
    `\`${name}\``,
    String(version),
    holds,
    IN_BACKUPS[inBackups],
    ifLost,
  ];
  return {
    "docs/side-files.md": markdownFile(
      "schema/side-files.ts",
      "# Side files",
      "These stand beside [the log and the tree](storage.md). None is needed to read the log.",
      table(["File", "Version", "Holds", "Backed up", "If it is lost"], files.map(cells)),
    ),
  };
}
