import { docs } from "@googleapis/docs";
import { expect, test } from "vitest";
import { docsCalls } from "../../schema/docs-calls.js";
import { loadConfig } from "../../src/runtime/config.js";
import { oauthClient } from "../../src/runtime/mirror/google.js";
import { testGoogle } from "./mirror.js";

export function callContract(name: string) {
  const { method, query, request, reply } = docsCalls[name];
  test(`${name}: the library sends the example, and the reply has the declared shape`, async () => {
    const google = await testGoogle();
    const auth = oauthClient(loadConfig(google.env));
    const { documents } = docs({ version: "v1", auth, rootUrl: google.env.GOOGLE_DOCS_URL });
    const target = method === "create" ? {} : { documentId: google.doc.id };
    const { data } = await documents[method]({
      ...target,
      ...query,
      requestBody: request?.example,
    });
    expect(google.calls.at(-1)).toMatchObject({ kind: name, body: request?.example ?? "" });
    expect(reply.schema.parse(data)).toMatchObject(reply.example);
  });
}
