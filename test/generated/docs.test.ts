// Generated from schema/docs-calls.ts by `npm run generate`. Do not edit.
import { callContract, shapeContract } from "../support/docs-contracts.js";

callContract("read");

shapeContract("read", "reply", {
  title: "optional",
  revisionId: "optional",
  "tabs.0.tabProperties.tabId": "required",
  "tabs.0.documentTab.body.content.0.endIndex": "required",
  "tabs.0.documentTab.body.content.1.startIndex": "optional",
  "tabs.0.documentTab.body.content.1.endIndex": "required",
  "tabs.0.documentTab.body.content.1.paragraph.elements.0.textRun.content": "required",
});

callContract("revision");

shapeContract("revision", "reply", { revisionId: "optional" });

callContract("write");

shapeContract("write", "request", {
  "writeControl.requiredRevisionId": "required",
  "requests.0.insertText.text": "required",
  "requests.0.insertText.location.index": "required",
  "requests.0.insertText.location.tabId": "required",
  "requests.1.deleteContentRange.range.startIndex": "required",
  "requests.1.deleteContentRange.range.endIndex": "required",
  "requests.1.deleteContentRange.range.tabId": "required",
});

shapeContract("write", "reply", { "writeControl.requiredRevisionId": "required" });

callContract("create");

shapeContract("create", "request", { title: "required" });

shapeContract("create", "reply", { documentId: "required" });
