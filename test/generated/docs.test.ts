// Generated from schema/docs-calls.ts by `npm run generate`. Do not edit.
import { callContract } from "../support/docs-contracts.js";

callContract("read");
callContract("revision");
callContract("write");
callContract("create");
