// A scripted stand-in for the model, in the dialects of Claude Code and of Codex.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const NOTE = "The release is on Friday.";

/** It notes, does each compression that it is handed, wakes, and then tries to withdraw. */
function nextCall(results: string[], called: string[]) {
  if (called.length === 0) return { name: "apocrypha_note", input: { text: NOTE } };
  const range = /Next: apocrypha_sleep \W+range\W+(\d+-\d+)/.exec(results.at(-1))?.[1];
  if (range) return { name: "apocrypha_sleep", input: { range, summary: "Work." } };
  if (!called.includes("apocrypha_wake")) return { name: "apocrypha_wake", input: {} };
  if (called.includes("apocrypha_withdraw")) return undefined;
  return { name: "apocrypha_withdraw", input: { ids: [0] } };
}

const messages = {
  results: (body) =>
    body.messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result"),
  events(call, id: string) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [content_block, delta] = call
      ? [
          { type: "tool_use", id, name: `mcp__apocrypha__${call.name}`, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: "Done." },
        ];
    const message = { id, type: "message", role: "assistant", model: "m", content: [], usage };
    return [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
};

const responses = {
  results: (body) => body.input.filter(({ type }) => type === "function_call_output"),
  events(call, id: string) {
    const item = call
      ? {
          type: "function_call",
          call_id: id,
          namespace: "mcp__apocrypha",
          name: call.name,
          arguments: JSON.stringify(call.input),
        }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id } },
    ];
  },
};

const DIALECTS = { "/v1/messages": messages, "/v1/responses": responses };

/** `turn` holds what it has been sent. With `onlyListens`, it calls no tool. */
export async function standInModel(onlyListens = false) {
  const turn = { firstRequest: undefined, called: [], results: [] };
  const server = createServer(async (request, response) => {
    const dialect = DIALECTS[request.url.replace(/\?.*/, "")];
    if (!dialect || request.method !== "POST") return void response.writeHead(404).end();
    const body = await json(request);
    turn.firstRequest ??= body;
    turn.results = dialect.results(body).map((result) => JSON.stringify(result));
    const call = onlyListens ? undefined : nextCall(turn.results, turn.called);
    if (call) turn.called.push(call.name);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of dialect.events(call, `call_${turn.called.length}`)) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { turn, base: `http://127.0.0.1:${server.address().port}` };
}
