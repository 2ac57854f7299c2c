// A routine against a Playwright script that knows its selectors, and the runtime's memory over a long batch.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { makeScratch } from './harness.mjs';
import { gitea, oscar } from './routine/apps.mjs';
import { rowsOf, start } from './routine/bobby.mjs';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values: flags } = parseArgs({ options: { only: text('gitea,oscar,memory'), rows: text('10'), rounds: text('5'), long: text('1000') } });
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

async function withBobby(app, use) {
  const scratch = makeScratch();
  const bobby = await start(scratch, app);
  try {
    await use(bobby, scratch);
  } finally {
    await bobby.stop();
    await app.stop();
    scratch.remove();
  }
}

async function enter(bobby, rows, ...batchFlags) {
  const report = await bobby.batch(rows, ...batchFlags);
  if (report?.completed !== rows.length) throw new Error(`the batch gave ${JSON.stringify(report)}`);
}

// Each side is signed in, has a warm cache, and opens a tab for each row. They take turns, so a busy machine slows both.
async function compare(name, app) {
  await withBobby(app, async (bobby, scratch) => {
    const context = await chromium.launchPersistentContext(join(scratch.home, 'script'), { executablePath: scratch.browser, env: scratch.env });
    async function visit(url, work) {
      const page = await context.newPage();
      await page.goto(url);
      await work(page);
      await page.close();
    }
    const sides = {
      routine: (rows) => enter(bobby, rows),
      async script(rows) {
        for (const row of rows) await visit(app.url, (page) => app.script(page, row));
      },
    };
    const [times, sent] = [{ routine: [], script: [] }, rowsOf(app, 0, 2)];
    try {
      await bobby.signIn();
      await bobby.save(sent[0]);
      await visit(app.signInURL, app.scriptSignIn);
      await sides.script([sent[1]]);
      for (let round = 0; round < Number(flags.rounds); round++) {
        for (const side of round % 2 ? ['script', 'routine'] : ['routine', 'script']) {
          const [rows, began] = [rowsOf(app, sent.length, Number(flags.rows)), performance.now()];
          await sides[side](rows);
          times[side].push((performance.now() - began) / rows.length);
          sent.push(...rows);
        }
      }
    } finally {
      await context.close();
    }
    const listed = (rows) => rows.map((row) => JSON.stringify(row)).sort().join();
    if (listed(await app.stored()) !== listed(sent)) throw new Error(`${name} did not store exactly the rows that were sent`);
    const [routine, script] = [median(times.routine), median(times.script)];
    console.log(`${name}: routine ${routine.toFixed(0)} ms a row, script ${script.toFixed(0)} ms, ratio ${(routine / script).toFixed(2)}`);
  });
}

// A page that costs nothing keeps a thousand rows short; what is measured is the runtime, which does the same work on any page.
async function memory() {
  const server = createServer((request, response) => {
    response.setHeader('content-type', 'text/html');
    response.end(request.method === 'POST' ? '<h1>Booked</h1>' : '<form method=post><label>Guest <input name=guest></label><button>Book</button></form>');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const steps = ({ guest }) => [
    { tool: 'intent_fill', args: { purpose: 'Guest', value: { kind: 'setText', value: guest } } },
    { tool: 'intent_submit_and_verify', args: { purpose: 'Book', expectedState: { condition: { kind: 'text', matcher: { kind: 'contains', value: 'Booked' } }, timeoutMs: 60_000 } } },
  ];
  const app = { url, steps, row: (n) => ({ guest: `Visitor ${1000 + n}` }), stop: () => server.close() };
  await withBobby(app, async (bobby) => {
    await bobby.save(app.row(0));
    const pid = await bobby.pid();
    for (const count of [100, Number(flags.long)]) {
      await enter(bobby, rowsOf(app, 1, count), '--parallel', '4', '--batch', String(count));
      const [peak, now] = ['VmHWM', 'VmRSS'].map((name) => (readFileSync(`/proc/${pid}/status`, 'utf8').match(`${name}:\\s+(\\d+)`)[1] / 1024).toFixed(0));
      console.log(`memory after a batch of ${count} rows: ${now} MB resident, ${peak} MB at the peak`);
    }
  });
}

const parts = { gitea: async () => compare('Gitea', await gitea()), oscar: async () => compare('Oscar', await oscar()), memory };
for (const part of flags.only.split(',')) await parts[part]();
