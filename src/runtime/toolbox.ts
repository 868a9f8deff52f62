import type { Tool } from "@modelcontextprotocol/server";

export interface ToolReply {
  text: string;
  isError: boolean;
}

/** What a caller is told of the server. */
export interface Offer {
  instructions: string;
  listed: Tool[];
}
