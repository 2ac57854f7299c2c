// A real runtime in a home of its own, and servers on loopback.
import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

export const run = promisify(execFile);

const program = process.env.BOBBY_BIN ?? "bobby";

const LOOPBACK_ONLY_BROWSER = `#!/bin/sh
for name in chromium chromium-browser google-chrome; do
  command -v $name >/dev/null && exec $name '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' "$@"
done
`;

async function stop(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, "exit");
}

/** Starts `bobby serve`, until the test file ends. */
export async function startRuntime() {
  const home = await mkdtemp(join(tmpdir(), "bobby-"));
  const browser = join(home, "browser");
  await writeFile(browser, LOOPBACK_ONLY_BROWSER, { mode: 0o700 });
  await writeFile(join(home, "config.toml"), `[server]\nport = 0\n[browser]\nexecutable = ${JSON.stringify(browser)}\n`);
  const env = { ...process.env, BOBBY_HOME: home };
  const bobby = async (...args: string[]) => (await run(program, args, { env })).stdout;
  const bearerToken = await bobby("token", "create", "tests");

  const server = spawn(program, ["serve"], { env, stdio: "ignore" });
  after(async () => {
    await stop(server);
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  });
  while (server.exitCode === null) {
    const { url } = JSON.parse(await bobby("status", "--json")) as { url?: string };
    if (url) return { baseUrl: url, bearerToken, bobby };
    await sleep(50);
  }
  throw new Error(`bobby serve exited with ${server.exitCode}`);
}

/** Starts `bobby demo --site`, until the test ends, and returns its URL. */
export async function startSampleSite(): Promise<string> {
  const site = spawn(program, ["demo", "--site"], { stdio: ["ignore", "pipe", "ignore"] });
  after(() => stop(site));
  return String((await once(site.stdout, "data"))[0]).trim();
}

/** Serves `listener`, until the test ends, and returns its origin. */
export async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
