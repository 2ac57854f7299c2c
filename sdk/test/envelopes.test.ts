import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as sdk from "bobby-browser";

const meta = sdk.commandMeta({ id: "page", sessionId: "session" });
const quiet: sdk.Wait = { condition: { kind: "networkQuiet" } };
const field = (name: string, purpose = "a field"): sdk.FormField => ({ name, purpose, value: { kind: "clear" } });
const form = (fields: sdk.FormField[]) => sdk.completeFormRuntimeCommand({ purpose: "a form", fields });
const refuses = (field: string) => ({ name: "InvalidInputError", code: "invalidRequest", field });

test("the package depends on nothing", () => {
  const manifest = JSON.parse(readFileSync("node_modules/bobby-browser/package.json", "utf8")) as object;
  assert.deepEqual(Object.keys(manifest).filter((key) => /dependencies$/i.test(key)), ["devDependencies"]);
});

test("an envelope is the meta and the command, and nothing else", () => {
  assert.deepEqual(sdk.locateEnvelope({ ...meta, stray: 1 } as sdk.EnvelopeMeta, "search box", { role: "searchbox" }), {
    schemaVersion: 2,
    ...meta,
    command: { kind: "intent", input: { kind: "locate", input: { purpose: "search box", hints: { role: "searchbox" } } } },
  });
});

test("intentEnvelope takes a bare intent or a runtime command", () => {
  const command = form([field("email")]);
  assert.deepEqual(sdk.intentEnvelope(meta, command).command, command);
  assert.deepEqual(sdk.intentEnvelope(meta, command.input).command, command);
});

test("a timeout of zero is kept", () => {
  const { input } = sdk.waitForStateEnvelope(meta, quiet.condition, 0).command;
  assert.deepEqual(input, { kind: "waitForState", input: { ...quiet, timeoutMs: 0 } });
});

test("a purpose is bounded in bytes, not characters", () => {
  const longest = "é".repeat(sdk.MAX_INTENT_PURPOSE_BYTES / 2);
  assert.doesNotThrow(() => sdk.assertIntentPurpose(longest));
  for (const purpose of [`${longest}a`, "", " \n", undefined, 7]) {
    assert.throws(() => sdk.assertIntentPurpose(purpose), refuses("purpose"));
  }
});

test("every helper checks its purpose", () => {
  for (const build of [
    () => sdk.locateEnvelope(meta, ""),
    () => sdk.fillEnvelope(meta, "", { kind: "clear" }),
    () => sdk.submitAndVerifyEnvelope(meta, "", quiet),
    () => sdk.followEnvelope(meta, "", quiet),
    () => sdk.followEnvelope(meta, ""),
    () => sdk.extractRowsEnvelope(meta, "", { maxPages: 2 }),
    () => sdk.dismissObstructionEnvelope(meta, ""),
    () => sdk.extractEnvelope(meta, "", [{ name: "a", purpose: "a", value: { kind: "text" } }]),
    () => sdk.detectChallengeEnvelope(meta, ""),
    () => sdk.solveChallengeEnvelope(meta, ""),
    () => sdk.completeFormRuntimeCommand({ purpose: "", fields: [field("a")] }),
  ]) {
    assert.throws(build, refuses("purpose"));
  }
});

test("a form has 1 to 128 uniquely named fields, each with a purpose", () => {
  const fields = (count: number) => Array.from({ length: count }, (_, index) => field(`field ${index}`));
  assert.doesNotThrow(() => form(fields(128)));
  assert.throws(() => form(fields(129)), refuses("fields"));
  assert.throws(() => form([]), refuses("fields"));
  assert.throws(() => form([field("")]), refuses("fields[0].name"));
  assert.throws(() => form([field("a"), field("b"), field("a")]), refuses("fields[2].name"));
  assert.throws(() => form([field("a"), field("b", "")]), refuses("fields[1].purpose"));
});

test("hints copied from a snapshot keep the ordinal and the paths", () => {
  const target = { role: "link", accessibleName: "Edit", ordinal: 0, framePath: ["#list"] };
  assert.deepEqual(sdk.intentHintsFromAccessibilityTarget(target), target);
  assert.deepEqual(sdk.intentHintsFromAccessibilityTarget({ target }), target);
  assert.throws(() => sdk.intentHintsFromAccessibilityTarget({}), refuses("target"));
});
