// A server to sign in to, whose every reply is checked against the generated OpenAPI document.
import fs from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, onTestFinished, vi } from "vitest";
import { oauthSteps, signIn } from "./oauth.js";
import { testServer } from "./server.js";

const openApi = JSON.parse(
  fs.readFileSync(new URL("../../src/generated/openapi.json", import.meta.url), "utf8"),
);
const ajv = new Ajv2020({ strict: false });

export async function checkedFetch(url: string, init: RequestInit = {}) {
  const response = await fetch(url, init);
  const operation = openApi.paths[new URL(url).pathname][(init.method ?? "GET").toLowerCase()];
  expect(Object.keys(operation.responses)).toContain(String(response.status));
  const schema = operation.responses[response.status].content?.["application/json"].schema;
  if (schema) {
    ajv.validate(schema, await response.clone().json());
    expect(ajv.errors).toBeNull();
  }
  return response;
}

export async function oauthServer(dir?: string, env: Record<string, string> = {}) {
  const server = await testServer(dir, env);
  return {
    ...server,
    ...oauthSteps(server.base, checkedFetch),
    signIn: (options = {}) => signIn(server.base, { fetch: checkedFetch, ...options }),
  };
}

export async function expectRefusal(pending, status: number, error: string, reason: RegExp) {
  const response = await pending;
  expect({ status: response.status, ...(await response.json()) }).toEqual({
    status,
    error,
    error_description: expect.stringMatching(reason),
  });
}

/** Stops the clock until the test ends, and gives a function that moves it on. */
export function stopClock() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  return (seconds: number) => vi.setSystemTime(Date.now() + seconds * 1000);
}
