import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import * as sdk from "bobby-browser";
import { serve, startRuntime } from "./harness.js";

const PAGES: Record<string, string> = {
  "/apply": `<h1>Apply</h1><input type="search" aria-label="Search">
    <form method="post" action="/received">
      <label>Email address <input name="email" type="email" required></label>
      <label><input name="terms" type="checkbox" required> I agree</label>
      <button>Submit application</button>
    </form><a href="/product">Docs</a>`,
  "/received": "<h1>Application received</h1>",
  "/product": `<h1>Brass compass</h1><a href="/compass">Product link</a>
    <div role="dialog" aria-label="Cookies" style="position:fixed;bottom:0">We use cookies.
      <button onclick="this.parentNode.remove()">Reject</button></div>`,
  "/twins": '<label>Note <input id="first"></label><label>Note <input id="second"></label>',
};

const posts: string[] = [];
const site = await serve((request, response) => {
  void text(request).then((body) => {
    if (request.method === "POST") posts.push(body);
    response.setHeader("content-type", "text/html").end(`<!doctype html><main>${PAGES[request.url ?? ""] ?? ""}</main>`);
  });
});
const runtime = await startRuntime();
const client = new sdk.BrowserRuntimeClient(runtime);

const fresh = () => ({ idempotencyKey: crypto.randomUUID() });
const showing = (value: string): sdk.WaitCondition => ({ kind: "text", target: { role: "main" }, matcher: { kind: "contains", value } });
const named = (role: string, value: string): sdk.IntentHints => ({ role, nearText: { kind: "exact", value } });

/** Opens a page for one test. Its commands share one meta, commandId included, under different keys. */
async function open(t: { after(close: () => unknown): void }, path: string): Promise<sdk.EnvelopeMeta> {
  posts.length = 0;
  const session = await client.createSession();
  t.after(() => client.closeSession(session.id));
  return sdk.commandMeta(await client.openPage({ sessionId: session.id, url: site + path }));
}

async function complete(envelope: sdk.CommandEnvelope, options = fresh()): Promise<sdk.Outcome> {
  const outcome = await client.submit(envelope, options);
  assert.equal(outcome.status, "completed", JSON.stringify(outcome));
  return outcome;
}

const application = sdk.completeFormRuntimeCommand({
  purpose: "applicant contact form",
  fields: [
    {
      name: "email", purpose: "enter the applicant email", hints: named("textbox", "Email address"),
      value: { kind: "setText", value: "a@example.com", clearFirst: true },
    },
    { name: "terms", purpose: "accept terms", hints: named("checkbox", "I agree"), value: { kind: "setChecked", checked: true } },
  ],
});

test("a session is listed until it is closed", async () => {
  const { id } = await client.createSession({ profile: "default" });
  assert.deepEqual((await client.listSessions()).map((session) => session.id), [id]);
  await client.closeSession(id);
  assert.equal((await client.runtimeInfo()).sessions, 0);
});

test("locate, fill and wait act on the controls that the words name", async (t) => {
  const meta = await open(t, "/apply");
  const found = await complete(sdk.locateEnvelope(meta, "primary search box"));
  assert.equal(sdk.evidenceOf(found, "resolution")[0]?.target?.accessibleName, "Search");

  const email = named("textbox", "Email address");
  await complete(sdk.fillEnvelope(meta, "enter the applicant email", { kind: "setText", value: "a@example.com", clearFirst: true }, email));
  await complete(sdk.fillEnvelope(meta, "accept terms", { kind: "setChecked", checked: true }, named("checkbox", "I agree")));
  await complete(sdk.waitForStateEnvelope(meta, { kind: "value", target: email, matcher: { kind: "exact", value: "a@example.com" } }, 15_000));
});

test("a form is submitted once under one key, and memory keeps its controls", async (t) => {
  const meta = await open(t, "/apply");
  await complete(sdk.intentEnvelope(meta, application));
  const submit = sdk.submitAndVerifyEnvelope(meta, "submit application", { condition: showing("Application received") });
  const key = fresh();
  await complete(submit, key);
  assert.equal((await complete(submit, key)).replayed, true);
  assert.deepEqual(posts, ["email=a%40example.com&terms=on"]);
  await assert.rejects(client.submit(sdk.locateEnvelope(meta, "anything"), key), { status: 409, code: "idempotencyConflict" });

  const { sessionId, pageId } = await open(t, "/apply");
  const answer = await client.contextAsk({ sessionId, pageId, description: "Email address field" });
  assert.deepEqual([answer.hit, answer.observedAt, answer.target?.accessibleName], [true, "persisted", "Email address"]);
  assert.ok((await client.contextSite(site)).pages.some(({ pattern }) => pattern.endsWith("/apply")));
});

test("follow, dismiss and extract read a product", async (t) => {
  const meta = await open(t, "/apply");
  await complete(sdk.followEnvelope(meta, "docs link", { condition: showing("Brass compass") }, { boundary: false }));
  await complete(sdk.dismissObstructionEnvelope(meta, "dismiss cookie banner"));
  const product = await complete(sdk.extractEnvelope(meta, "product fields", [
    { name: "title", purpose: "product title", value: { kind: "text" } },
    { name: "link", purpose: "product link", value: { kind: "href" } },
  ]));
  assert.deepEqual(sdk.evidenceOf(product, "extraction").map(({ value }) => value), ["Brass compass", `${site}/compass`]);
});

test("a snapshot's target tells twins apart, as hints and as a primitive's target", async (t) => {
  const meta = await open(t, "/twins");
  const snapshot = await complete(sdk.primitiveEnvelope(meta, { kind: "accessibilitySnapshot", input: {} }));
  const [first, second] = sdk.evidenceOf(snapshot, "snapshot").flatMap(({ nodes }) => nodes).filter(({ target }) => target.role === "textbox");
  assert.ok(first && second);
  await complete(sdk.fillEnvelope(meta, "note", { kind: "setText", value: "second" }, sdk.intentHintsFromAccessibilityTarget(second.target)));
  await complete(sdk.primitiveEnvelope(meta, { kind: "typeText", input: { selector: "", target: first.target, text: "first" } }));
  for (const value of ["first", "second"]) {
    await complete(sdk.waitForStateEnvelope(meta, { kind: "value", target: { css: `#${value}` }, matcher: { kind: "exact", value } }, 0));
  }
});

test("work that needs vision resolves to a denial while the gates are closed", async (t) => {
  const meta = await open(t, "/apply");
  for (const envelope of [
    sdk.intentEnvelope(meta, { kind: "detectChallenge", input: { purpose: "check for a captcha", hints: { timeoutMs: 15_000 } } }),
    sdk.detectChallengeEnvelope(meta, "check for a captcha"),
    sdk.solveChallengeEnvelope(meta, "clear the captcha", { timeoutMs: 15_000 }),
    sdk.primitiveEnvelope(meta, { kind: "extractStructured", input: { schema: { type: "object" } } }),
  ]) {
    const { status, error } = await client.submit(envelope, fresh());
    assert.deepEqual([status, error?.code], ["failed", "visionAssistDenied"]);
  }
});

test("an unproved submit stands until it is recovered", async (t) => {
  const meta = await open(t, "/apply");
  const { sessionId, pageId, workflowId } = meta;
  await complete(sdk.intentEnvelope(meta, application));
  assert.equal((await client.saveCheckpoint({ sessionId, pageId, workflowId })).workflowId, workflowId);
  const never = { condition: showing("Never shown"), timeoutMs: 300 };
  const outcome = await client.submit(sdk.submitAndVerifyEnvelope(meta, "Submit application", never, { autoCheckpoint: false }));
  assert.equal(outcome.status, "needsReconciliation");
  assert.equal((await client.recoveryStatus(workflowId)).unsettled.length, 1);
  assert.equal((await client.recover(workflowId, { verdict: "tookEffect" })).status, "completed");
  assert.deepEqual((await client.recoveryStatus(workflowId)).unsettled, []);
});

test("events can be read in pages or streamed, and a screenshot fetched", async (t) => {
  const meta = await open(t, "/apply");
  const { cursor: after } = await client.readEvents({ limit: 1000 });
  const stream = client.streamEvents({ after });
  const streamed = stream.next();
  const shot = await complete(sdk.primitiveEnvelope(meta, { kind: "screenshot", input: {} }));
  const { events } = await client.readEvents({ after });
  assert.deepEqual(events.map(({ tool }) => tool), ["screenshot"]);
  assert.deepEqual((await streamed).value, events[0]);
  await stream.return();

  const { mediaType, bytes } = await client.readArtifact(sdk.evidenceOf(shot, "screenshot")[0]?.artifactId ?? "");
  assert.deepEqual([mediaType, Buffer.from(bytes).toString("latin1", 1, 4)], ["image/png", "PNG"]);
});

test("an abort rejects with its reason, and frees the page", async (t) => {
  const meta = await open(t, "/apply");
  const endless = sdk.waitForStateEnvelope(meta, showing("Never shown"), 300_000);
  await assert.rejects(client.submit(endless, { signal: AbortSignal.timeout(200) }), { name: "TimeoutError" });
  await assert.rejects(client.streamEvents({}, { signal: AbortSignal.abort() }).next(), { name: "AbortError" });
  await complete(sdk.locateEnvelope(meta, "search box"));
});

test("refusals are typed", async () => {
  const reader = await runtime.bobby("token", "create", "reader", "--capabilities", "session:read");
  const as = (bearerToken: string) => new sdk.BrowserRuntimeClient({ ...runtime, bearerToken });
  const name = "RequestRefusedError";
  await assert.rejects(as("wrong").listSessions(), { name, status: 401, code: "authenticationFailed" });
  await assert.rejects(as(reader).createSession(), { name, status: 403, code: "missingCapability" });
  await assert.rejects(client.closeSession("no/such session"), { name, status: 404, code: "notFound" });
  await assert.rejects(client.readEvents({ limit: -1 }), { name, status: 422, code: "invalidRequest", message: /limit/ });
});
