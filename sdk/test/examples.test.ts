import assert from "node:assert/strict";
import { test } from "node:test";
import { run, startRuntime, startSampleSite } from "./harness.js";

const { baseUrl, bearerToken } = await startRuntime();
const env = { BOBBY_URL: baseUrl, BOBBY_TOKEN: bearerToken, SITE: await startSampleSite() };

test("the README's example fills a field", async () => {
  const { stdout } = await run(process.execPath, ["examples/readme.js"], { env });
  assert.equal(stdout, "completed\n");
});

test("the manual's examples book a room", async () => {
  const { stdout } = await run(process.execPath, ["examples/manual.js"], { env });
  assert.match(stdout, /^LIB-\w+$/m);
  assert.match(stdout, /^notFound\b/m);
});
