// Runs the five journeys through bobby and its peers, side by side.
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { makeScratch, serverRssMb } from './harness.mjs';
import { median, printTable } from './report.mjs';
import { startSite, tasks } from './site.mjs';

const known = readdirSync(new URL('drivers', import.meta.url)).map((file) => file.replace('.mjs', '')).sort();
const { values: flags } = parseArgs({
  options: { tools: { type: 'string', default: known.join() }, runs: { type: 'string', default: '5' }, json: { type: 'boolean' } },
});
const tools = flags.tools.split(',');
const runs = Number(flags.runs);
if (!Number.isInteger(runs) || runs < 1 || tools.some((tool) => !known.includes(tool))) {
  console.error(`usage: run.mjs [--tools ${known.join()}] [--runs N] [--json]`);
  process.exit(2);
}

async function attempt(site, session, journey) {
  site.reset();
  if (session.meter) Object.assign(session.meter, { calls: 0, bytes: 0 });
  const began = performance.now();
  try {
    const read = await session.journeys[journey](site.url + tasks[journey].path, tasks[journey]);
    const ms = performance.now() - began;
    await sleep(200); // Gives a duplicate submission time to arrive.
    return { ms, ...session.meter, fault: site.fault(journey, read) };
  } catch (error) {
    return { fault: error.message };
  }
}

function summarise(attempts) {
  const passed = attempts.filter(({ fault }) => !fault);
  const typical = (key) => median(passed.map((result) => result[key]));
  const faults = [...new Set(attempts.map(({ fault }) => fault).filter(Boolean))];
  return { passed: passed.length, ms: typical('ms'), calls: typical('calls'), bytes: typical('bytes'), faults };
}

async function measure(site, tool) {
  const driver = await import(`./drivers/${tool}.mjs`);
  if (driver.skip) return { tool, skipped: driver.skip };
  const scratch = makeScratch();
  let session;
  try {
    const began = performance.now();
    session = await driver.start(scratch);
    await session.open(site.url + tasks.login.path);
    const coldStartMs = Math.round(performance.now() - began);
    const listed = await session.listTools?.();
    const journeys = {};
    for (const journey of Object.keys(tasks)) {
      const attempts = [];
      for (let run = 0; run <= runs; run++) attempts.push(await attempt(site, session, journey));
      journeys[journey] = summarise(attempts.slice(1));
    }
    const toolListBytes = listed ? Buffer.byteLength(JSON.stringify(listed)) : null;
    const rssMb = session.meter ? serverRssMb(scratch.home) : null;
    return { tool, toolCount: listed?.length ?? null, toolListBytes, coldStartMs, rssMb, journeys };
  } catch (error) {
    return { tool, error: error.message };
  } finally {
    await session?.close().catch((error) => console.error(`${tool}: closing failed: ${error.message}`));
    scratch.remove();
  }
}

// Each journey's time over that of the fastest agent tool but bobby, as a geometric mean.
function timeRatio(journeys, rows) {
  const peers = rows.filter(({ tool, calls }) => tool !== 'bobby' && calls);
  const logs = Object.entries(journeys).map(([name, { ms }]) =>
    Math.log(ms / Math.min(...peers.filter(({ journey }) => journey === name).map((peer) => peer.ms))));
  const mean = logs.reduce((sum, log) => sum + log) / logs.length;
  return Number.isFinite(mean) ? Math.exp(mean).toFixed(2) : null;
}

const total = (journeys, key) => Object.values(journeys).reduce((sum, journey) => sum + journey[key], 0) || null;

const site = await startSite();
const results = [];
for (const tool of tools) {
  console.error(`measuring ${tool}`);
  results.push(await measure(site, tool));
}
site.close();

const measured = results.filter(({ journeys }) => journeys);
const rows = Object.keys(tasks).flatMap((journey) => measured.map(({ tool, journeys }) => ({ journey, tool, ...journeys[journey] })));
if (flags.json) {
  console.log(JSON.stringify({ runs, results }, null, 2));
} else {
  printTable([
    ['journey', 'tool', 'passed', 'median ms', 'calls', 'bytes read'],
    ...rows.map((row) => [row.journey, row.tool, `${row.passed}/${runs}`, row.ms, row.calls, row.bytes]),
  ]);
  printTable([
    ['tool', 'time ratio', 'calls', 'bytes read', 'tools', 'tools/list bytes', 'cold start ms', 'server RSS MB'],
    ...measured.map(({ tool, journeys, toolCount, toolListBytes, coldStartMs, rssMb }) =>
      [tool, timeRatio(journeys, rows), total(journeys, 'calls'), total(journeys, 'bytes'), toolCount, toolListBytes, coldStartMs, rssMb]),
  ]);
  for (const { tool, journey, faults } of rows) for (const fault of faults) console.log(`${tool} failed ${journey}: ${fault.slice(0, 400)}`);
  for (const { tool, skipped, error } of results) if (skipped ?? error) console.log(`${tool} ${skipped ? 'skipped' : 'could not run'}: ${skipped ?? error}`);
}
if (results.some(({ error }) => error) || rows.some(({ passed }) => passed < runs)) process.exitCode = 1;
