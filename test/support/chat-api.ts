// A stand-in for an OpenAI-compatible API, on loopback. The benchmark uses it too, so no vitest.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export const MODEL_KEY = "invented-key-for-the-stand-in";

export interface ChatRequest {
  path: string | undefined;
  authorization: string | undefined;
  body: { model: string; messages: { role: string; content: string }[] };
  /** The block that is asked for, and its indented lines. */
  range: string;
  sources: string[];
  at: number;
}

/** A string is the model's answer. */
export type ChatAnswer =
  string | { status?: number; headers?: Record<string, string>; body?: unknown; hangUp?: boolean };
export type Answerer = (request: ChatRequest) => ChatAnswer | Promise<ChatAnswer>;

export function completion(content: unknown, finish_reason = "stop") {
  return {
    body: { choices: [{ index: 0, message: { role: "assistant", content }, finish_reason }] },
  };
}

export function apiError(status: number, message: string, code?: string, headers = {}) {
  return { status, headers, body: { error: { message, code } } };
}

export const summarise: Answerer = ({ range }) => `About ${range}.`;

/** Set `answer` to change how it behaves. The caller closes it. */
export async function startChatApi(answer = summarise) {
  const requests: ChatRequest[] = [];
  const server = createServer((request, response) => {
    const respond = async () => {
      const body = (await json(request)) as ChatRequest["body"];
      const task = body.messages[0]?.content ?? "";
      const seen = {
        path: request.url,
        authorization: request.headers.authorization,
        body,
        range: /block (\d+-\d+)/.exec(task)?.[1] ?? "",
        sources: task.match(/(?<=^ {2})#.*/gm) ?? [],
        at: Date.now(),
      };
      requests.push(seen);
      const given = await api.answer(seen);
      const reply: ChatAnswer = typeof given === "string" ? completion(given) : given;
      if (reply.hangUp) return void response.destroy();
      response.writeHead(reply.status ?? 200, reply.headers);
      response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
    };
    respond().catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const api = {
    answer,
    requests,
    url,
    env: { SUMMARY_MODEL_URL: url, SUMMARY_MODEL: "small-model", SUMMARY_MODEL_KEY: MODEL_KEY },
    close: async () => {
      if (!server.listening) return;
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
  return api;
}
