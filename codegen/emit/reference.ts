import { DEFAULT_OWNER } from "../../schema/settings.js";
import type { SettingDefinition } from "../../schema/define.js";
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

export function emitSettingsReference(settings: Record<string, SettingDefinition>): Files {
  const entries = Object.entries(settings);
  return {
    "docs/settings.md": markdownFile(
      "schema/settings.ts",
      "# Settings",
      "Settings are environment variables. An empty value counts as unset, and a bad one stops the start with a line that names the variable and the fix.",
      table(
        ["Name", "When unset", "Meaning"],
        entries.map(([name, setting]) => [`\`${name}\``, setting.fallback, setting.description]),
      ),
    ),
    "deploy/apocrypha.env.example": [
      `# ${banner("schema/settings.ts")}`,
      "# In your installed copy, fill in the two secrets (openssl rand -hex 32) and the host name.",
      ...entries.flatMap(([name, { description, example, setOnServer }]) => [
        "",
        `# ${description}`,
        `${setOnServer ? "" : "#"}${name}=${example}`,
      ]),
      "",
    ].join("\n"),
  };
}

export function emitLimitReference(guide: Record<string, LimitRow[]>): Files {
  const cells = ([what, amount, unit, past]: LimitRow): string[] => [
    what,
    `${amount.toLocaleString("en")} ${unit}`.trim(),
    past,
  ];
  return {
    "docs/limits.md": markdownFile(
      "schema/limit-guide.ts",
      "# Limits",
      "The log itself has no limit. Rate limits are nginx's, and are in [the server guide](deploy.md#nginx).",
      ...Object.entries(guide).flatMap(([area, rows]) => [
        `## ${area}`,
        table(["What", "At most", "Past it"], rows.map(cells)),
      ]),
    ),
  };
}
