import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { BrowserRuntimeClient, commandMeta, InvalidInputError, locateEnvelope, TransportError } from "bobby-browser";
import { serve } from "./harness.js";

const bearerToken = "secret-bearer";
const envelope = locateEnvelope(commandMeta({ id: "page", sessionId: "session" }), "anything");

test("a dropped connection is a TransportError, and the command is not sent again", async () => {
  let requests = 0;
  const baseUrl = await serve((request) => {
    requests += 1;
    request.destroy();
  });
  await assert.rejects(new BrowserRuntimeClient({ baseUrl, bearerToken }).submit(envelope), TransportError);
  assert.equal(requests, 1);
});

test("a server that is not bobby is a TransportError, and its redirects are not followed", async () => {
  for (const status of [200, 307, 502]) {
    const paths: unknown[] = [];
    const baseUrl = await serve((request, response) => {
      paths.push(request.url);
      response.writeHead(status, { location: "/elsewhere" }).end("<h1>Hello</h1>");
    });
    await assert.rejects(new BrowserRuntimeClient({ baseUrl, bearerToken }).submit(envelope), TransportError);
    assert.deepEqual(paths, ["/v1/commands"]);
  }
});

test("a refusal says how long to wait", async () => {
  const error = { code: "resourceExhausted", message: "busy", retryable: true, repair: "wait" };
  const baseUrl = await serve((_, response) => response.writeHead(429, { "retry-after": "2" }).end(JSON.stringify({ error })));
  await assert.rejects(new BrowserRuntimeClient({ baseUrl, bearerToken }).createSession(), {
    ...error, name: "RequestRefusedError", message: "busy; wait", status: 429, retryAfterMs: 2000,
  });
});

test("the bearer shows neither in a log of the client nor in an error", () => {
  assert.doesNotMatch(inspect(new BrowserRuntimeClient({ bearerToken }), { depth: null, showHidden: true }), /secret/);
  assert.throws(
    () => new BrowserRuntimeClient({ bearerToken: "secret\nbearer" }),
    (error) => error instanceof InvalidInputError && !inspect(error).includes("secret"),
  );
});

test("bad options are named before anything is sent", async () => {
  assert.throws(() => new BrowserRuntimeClient({ bearerToken, baseUrl: "localhost:7777" }), { field: "baseUrl" });
  const client = new BrowserRuntimeClient({ bearerToken, fetch: () => assert.fail("a request was sent") });
  await assert.rejects(client.submit(envelope, { idempotencyKey: "k".repeat(129) }), { field: "idempotencyKey" });
});
