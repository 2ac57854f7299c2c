// Times each step of the tasks on real applications, less the time that the application's server took.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect as dial, createServer } from 'node:net';
import { homedir, tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { connect, makeScratch } from './harness.mjs';
import { median, printTable } from './report.mjs';

const { values: flags, positionals: folders } = parseArgs({ options: { json: { type: 'boolean' } }, allowPositionals: true });
if (folders.length === 0) {
  console.error('usage: steps.mjs [--json] FOLDER...   (each with an `up` and an app.json that has tasks)');
  process.exit(2);
}

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

async function serve(folder) {
  const probe = createServer();
  const port = await listen(probe);
  probe.close();
  const cache = join(process.env.BOBBY_APPS_CACHE ?? join(homedir(), '.cache', 'bobby-apps'), basename(folder));
  mkdirSync(cache, { recursive: true });
  const data = mkdtempSync(join(tmpdir(), 'steps-'));
  const server = spawn('bash', ['up', cache, data, String(port)], { cwd: folder, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  const stop = () => {
    process.kill(-server.pid, 'SIGKILL');
    rmSync(data, { recursive: true, force: true, maxRetries: 10 });
  };
  for await (const line of createInterface(server.stdout)) if (line === 'ready') return { port, stop };
  throw new Error(`${folder} did not start`);
}

// Stands between the browser and the server, and notes from when to when the server owed an answer.
async function startRelay(serverPort) {
  const waits = [];
  const relay = createServer({ noDelay: true }, (browser) => {
    const server = dial({ port: serverPort, host: '127.0.0.1', noDelay: true });
    let asked = null;
    browser.on('data', () => (asked ??= performance.now())).on('error', () => server.destroy());
    server.on('error', () => browser.destroy()).on('data', () => {
      if (asked !== null) waits.push([asked, performance.now()]);
      asked = null;
    });
    browser.pipe(server).pipe(browser);
  });
  function serverMs(from, to) {
    let total = 0;
    for (const [asked, answered] of waits.toSorted(([a], [b]) => a - b)) {
      total += Math.max(0, Math.min(answered, to) - Math.max(asked, from));
      from = Math.max(from, answered);
    }
    return total;
  }
  return { port: await listen(relay.unref()), serverMs };
}

async function runTask(mcp, origin, task, signIn) {
  const { workflowHandle, sessionId } = (await mcp.call('workflow_start', { executionPolicy: { javascriptEvaluation: true } })).data;
  const call = (tool, args) => mcp.call(tool, { ...args, workflowHandle }).catch(() => null);
  async function holds(expression) {
    for (let tries = 0; tries < 50; tries++, await pause(100)) {
      const reply = await call('evaluate_javascript', { expression: `(async () => (${expression}\n))()` });
      if (reply?.data.evidence.some(({ value }) => value === true)) return true;
    }
    return false;
  }
  async function untimed(steps) {
    for (const { tool, args, until } of steps) await (until ? holds(until) : call(tool, args));
  }
  await untimed([...(task.signedOut ? [] : signIn), { tool: 'navigate', args: { url: origin + task.path } }]);
  const completed = [];
  for (const { tool, args, truth, rejected, fallback = [] } of task.steps) {
    const began = performance.now();
    const reply = await call(tool, args);
    const ended = performance.now();
    if (reply && (!truth || (await holds(truth)))) completed.push({ task: task.id, tool, purpose: args.purpose, began, ended });
    else if (!rejected) await untimed(fallback);
  }
  await mcp.call('session_close', { sessionId });
  return completed;
}

async function measure(folder) {
  const app = await serve(folder);
  const relay = await startRelay(app.port);
  const scratch = makeScratch(`MAP 127.0.0.1:${app.port} 127.0.0.1:${relay.port}, MAP * ~NOTFOUND`);
  const env = { BOBBY_HOME: join(scratch.home, 'bobby') };
  const bobby = (...args) => execFileSync(process.env.BOBBY_BIN, args, { env: { ...scratch.env, ...env } });
  try {
    const upload = join(env.BOBBY_HOME, 'uploads', 'sample.txt');
    mkdirSync(join(env.BOBBY_HOME, 'uploads'), { recursive: true, mode: 0o700 });
    writeFileSync(upload, 'sample upload\n');
    const origin = `http://127.0.0.1:${app.port}`;
    const { signIn = [], tasks } = JSON.parse(readFileSync(join(folder, 'app.json'), 'utf8').replaceAll('{{ORIGIN}}', origin).replaceAll('{{UPLOAD}}', upload));
    bobby('token', 'create', 'bench', '--capabilities', 'default,javascript:evaluate');
    const mcp = await connect(scratch, { command: process.env.BOBBY_BIN, args: ['mcp-stdio', '--agent', 'bench'], env });
    const steps = [];
    for (const task of tasks) steps.push(...(await runTask(mcp, origin, task, signIn)));
    await mcp.close();
    return steps.map(({ began, ended, ...step }) => ({ app: basename(folder), ...step, wholeMs: Math.round(ended - began), ms: Math.round(ended - began - relay.serverMs(began, ended)) }));
  } finally {
    bobby('stop');
    app.stop();
    scratch.remove();
  }
}

const steps = [];
for (const folder of folders) steps.push(...(await measure(resolve(folder))));
if (flags.json) {
  console.log(JSON.stringify(steps));
} else {
  const row = (name, some) => [name, some.length, median(some.map(({ ms }) => ms)), Math.max(...some.map(({ ms }) => ms))];
  const rowsBy = (key) => [...new Set(steps.map((step) => step[key]))].map((name) => row(name, steps.filter((step) => step[key] === name)));
  printTable([['', 'completed steps', 'median ms', 'slowest ms'], ...rowsBy('app'), ...rowsBy('tool'), row('all', steps)]);
}
