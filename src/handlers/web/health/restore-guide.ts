import { commandBox, hint } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import type { PageContext } from "../requests/context.js";

/** Restore is a command, since the server must not be running meanwhile. */
export function restoreGuide(context: PageContext): Markup {
  return html`<p>A backup is restored into a memory that is empty. Put its file on the server, stop the server, and run this with the file's name:</p>
${commandBox(context, "restore backup.tar.gz")}
${hint("For an encrypted backup, add --identity and the file that holds its key.")}`;
}
