// Measures how bobby's cost grows with the size of a page, a list or a text, and with the number of agents.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { skip, start } from './drivers/bobby.mjs';
import { makeScratch, seen, serverRssMb } from './harness.mjs';
import { median, printTable } from './report.mjs';
import { startSite, tasks } from './site.mjs';

const PAGE_SIZES = [500, 2000, 5000, 20_000, 50_000];
const LENGTHS = [100, 1000, 10_000];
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
  for (const { result } of [locate, fill]) seen(result.text, FIELD);
  const bytes = ({ result }) => Buffer.byteLength(result.text);
  return {
    'navigate ms': navigate.ms, 'locate ms': locate.ms, 'fill ms': fill.ms, 'observe ms': observe.ms,
    'glance bytes': bytes(navigate), 'observe bytes': bytes(observe),
  };
}

function listOf(length) {
  const row = (_, n) => `<tr><td><a href="/part/${n}">Part ${n}</a><td>Bin ${n % 97}<td>${n % 13}<td>${n}.50`;
  return `<!doctype html><title>Stock</title><link rel="icon" href="data:,"><main><label>Notes <textarea></textarea></label>
<table><caption>Parts</caption><tr><th>Name<th>Place<th>Count<th>Price${Array.from({ length }, row).join('')}</table></main>`;
}

async function exportAndType(agent, url, length) {
  await agent.call('navigate', { url });
  const rows = await timed(() => agent.call('intent_extract_rows', { purpose: 'parts', maxRows: length, saveAs: 'parts.csv' }));
  seen(rows.result.text, `${length} rows`);
  await agent.call('navigate', { url: new URL('/0', url).href });
  const value = Array.from({ length }, (_, n) => `L${n}`).join('\n');
  const text = await timed(() => agent.call('intent_fill', { purpose: 'Notes', value: { kind: 'setText', value } }));
  return { 'export rows ms': rows.ms, 'fill lines ms': text.ms };
}

// Serves a page of each size, and gives the medians of the figures that `work` returns for it.
const bySize = (name, sizes, page, work) => withAgents(1, async ([agent]) => {
  const server = createServer((request, response) =>
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page(Number(request.url.slice(1)))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const rows = [];
  try {
    await agent.open();
    for (const size of sizes) {
      const visits = [];
      for (let run = 0; run <= runs; run++) visits.push(await work(agent, `http://127.0.0.1:${server.address().port}/${size}`, size));
      const medians = Object.keys(visits[0]).map((key) => [key, median(visits.slice(1).map((figures) => figures[key]))]);
      rows.push({ [name]: size, ...Object.fromEntries(medians) });
    }
  } finally {
    server.close().closeAllConnections();
  }
  return rows;
});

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

function shown(rows) {
  if (!flags.json) printTable([Object.keys(rows[0]), ...rows.map(Object.values)]);
  return rows;
}

const length = shown(await bySize('length', LENGTHS, listOf, exportAndType));
const pageSize = shown(await bySize('elements', PAGE_SIZES, pageOf, visit));
const concurrency = [];
for (const count of AGENT_COUNTS) concurrency.push(await withAgents(count, measureAgents));
shown(concurrency);
if (flags.json) console.log(JSON.stringify({ runs, length, pageSize, concurrency }, null, 2));
