// Measures how bobby's cost grows with the size of a page and with the number of agents.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { skip, start } from './drivers/bobby.mjs';
import { makeScratch, serverRssMb } from './harness.mjs';
import { median, printTable } from './report.mjs';
import { startSite, tasks } from './site.mjs';

const PAGE_SIZES = [500, 2000, 5000, 20_000, 50_000];
const AGENT_COUNTS = [1, 2, 4, 8];
const ELEMENTS_PER_ROW = 10;
const FIELD = 'Delivery instructions';

const { values: flags } = parseArgs({ options: { runs: { type: 'string', default: '5' }, json: { type: 'boolean' } } });
const runs = Number(flags.runs);
if (skip || !Number.isInteger(runs) || runs < 1) {
  console.error(skip ?? 'usage: scale.mjs [--runs N] [--json]');
  process.exit(2);
}

function pageOf(elements) {
  const row = (_, n) => `<div><h2>Part ${n}</h2><p><b>Bin</b> <i>${n % 97}</i> <span>Shelf</span> <span>${n % 13}</span></p>
<p><label>Quantity of part ${n} <input></label></p></div>`;
  const rows = Array.from({ length: elements / ELEMENTS_PER_ROW - 1 }, row).join('');
  return `<!doctype html><title>Order sheet</title><link rel="icon" href="data:,"><main><form>${rows}<label>${FIELD} <input></label></form></main>`;
}

async function timed(work) {
  const began = performance.now();
  const result = await work();
  return { ms: performance.now() - began, result };
}

// Starts agents on one runtime, and stops it when `work` ends.
async function withAgents(count, work) {
  const scratch = makeScratch();
  const agents = [];
  try {
    while (agents.length < count) agents.push(await start(scratch));
    return await work(agents, scratch);
  } finally {
    for (const agent of agents) await agent.close();
    scratch.remove();
  }
}

async function visit(agent, url) {
  const purpose = 'enter the delivery instructions';
  const navigate = await timed(() => agent.call('navigate', { url }));
  const locate = await timed(() => agent.call('intent_locate', { purpose }));
  const fill = await timed(() => agent.call('intent_fill', { purpose, value: { kind: 'setText', value: 'Side door' } }));
  const observe = await timed(() => agent.call('workflow_observe'));
  for (const { result } of [locate, fill]) {
    const { target } = result.data.evidence.find(({ kind }) => kind === 'resolution');
    if (target.accessibleName !== FIELD) throw new Error(`bobby chose ${JSON.stringify(target)}`);
  }
  const bytes = ({ result }) => Buffer.byteLength(result.text);
  return {
    'navigate ms': navigate.ms, 'locate ms': locate.ms, 'fill ms': fill.ms, 'observe ms': observe.ms,
    'glance bytes': bytes(navigate), 'observe bytes': bytes(observe),
  };
}

async function measurePageSizes([agent]) {
  const server = createServer((request, response) =>
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(pageOf(Number(request.url.slice(1)))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const rows = [];
  try {
    await agent.open();
    for (const elements of PAGE_SIZES) {
      const visits = [];
      for (let run = 0; run <= runs; run++) visits.push(await visit(agent, `http://127.0.0.1:${server.address().port}/${elements}`));
      const medians = Object.keys(visits[0]).map((key) => [key, median(visits.slice(1).map((figures) => figures[key]))]);
      rows.push({ elements, ...Object.fromEntries(medians) });
    }
  } finally {
    server.close().closeAllConnections();
  }
  return rows;
}

async function measureAgents(agents, scratch) {
  const sites = await Promise.all(agents.map(() => startSite()));
  async function repeat(times, agent, site) {
    const durations = [];
    while (durations.length < times) {
      site.reset();
      const { ms } = await timed(() => agent.journeys.form(site.url + tasks.form.path, tasks.form));
      const fault = site.fault('form');
      if (fault) throw new Error(fault);
      durations.push(ms);
    }
    return durations;
  }
  const round = async (times) => (await Promise.all(agents.map((agent, i) => repeat(times, agent, sites[i])))).flat();
  try {
    await Promise.all(agents.map((agent) => agent.open()));
    await round(1);
    const { ms, result: durations } = await timed(() => round(runs));
    return {
      agents: agents.length,
      'median ms': median(durations),
      'slowest ms': Math.round(Math.max(...durations)),
      'journeys/s': Number(((1000 * durations.length) / ms).toFixed(1)),
      'server RSS MB': serverRssMb(scratch.home),
    };
  } finally {
    for (const site of sites) site.close();
  }
}

const pageSize = await withAgents(1, measurePageSizes);
const concurrency = [];
for (const count of AGENT_COUNTS) concurrency.push(await withAgents(count, measureAgents));

if (flags.json) console.log(JSON.stringify({ runs, pageSize, concurrency }, null, 2));
else for (const rows of [pageSize, concurrency]) printTable([Object.keys(rows[0]), ...rows.map(Object.values)]);
