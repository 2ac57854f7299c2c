// Files Gitea issues from a CSV while the runtime and the command are killed, then compares with Gitea's own list.
// With --grid, under build/grid/run.sh, the browsers are the Grid's, and a node is killed instead.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { makeScratch } from './harness.mjs';
import { gitea } from './routine/apps.mjs';
import { rowsOf, start } from './routine/bobby.mjs';

const { values: flags } = parseArgs({ options: { rows: { type: 'string', default: '200' }, kills: { type: 'string', default: '5' }, grid: { type: 'boolean' } } });
const { BOBBY_TEST_GRID: hub, BOBBY_TEST_GRID_NODE: node } = process.env;
if (flags.grid && !hub) throw new Error('there is no Grid; run `make routine-grid`');
const [count, kills] = [Number(flags.rows), Number(flags.kills)];
const slotsOfANode = 2;
const [app, scratch] = [await gitea(), makeScratch()];
const bobby = await start(scratch, app, flags.grid && hub);
const rows = rowsOf(app, 1, count);
const enter = () => bobby.batch(rows, '--parallel', '4');

function results() {
  try {
    return readFileSync(join(scratch.home, 'rows.results.csv'), 'utf8').trim().split('\n').slice(1).filter((line) => !line.includes(',notRun,'));
  } catch {
    return []; // the batch has not begun
  }
}

async function untilRows(ended, batch) {
  while (results().length < ended && batch.child.exitCode === null) await pause(50);
  if (batch.child.exitCode !== null) throw new Error(`the batch ended before its kill: ${JSON.stringify(await batch)}`);
}

async function throughCrashes() {
  for (let kill = 1; kill <= kills; kill++) {
    const [pid, batch] = [await bobby.pid(), enter()];
    await untilRows((kill * count) / (kills + 1), batch);
    await pause(kill * 170);
    process.kill(kill === 2 ? batch.child.pid : pid, 'SIGKILL');
    await batch;
    console.log(`kill ${kill}: ${kill === 2 ? 'the command' : 'the runtime'}, after ${results().length} rows`);
    if (kill !== 2) await bobby.signIn();
    rows.reverse();
  }
  return {};
}

async function throughALostNode() {
  const batch = enter();
  await untilRows(count / 2, batch);
  process.kill(-Number(node), 'SIGKILL');
  console.log(`killed a node after ${results().length} rows`);
  const report = await batch;
  console.log(`that run: ${report.completed} completed, ${report.failed} failed, ${report.doubtful} flagged`);
  printProblems(report);
  return { "lost beyond the node's own rows": Math.max(count - report.completed - slotsOfANode, 0) };
}

function printProblems({ problems = [] }) {
  for (const { line, message } of problems) console.log(`  line ${line}: ${message}`);
}

try {
  if (!flags.grid) await bobby.signIn();
  await bobby.save(app.row(0));
  const earlyFaults = await (flags.grid ? throughALostNode() : throughCrashes());
  const report = await enter();
  const stored = (await app.stored()).map((row) => JSON.stringify(row));
  const statusOf = (row) => /,(completed|needsReconciliation),/.exec(results().find((line) => line.startsWith(`${row.title},`)) ?? '')?.[1];
  const copiesOf = (row) => stored.filter((each) => each === JSON.stringify(row)).length;
  const tally = (test) => rows.filter(test).length;
  const faults = {
    duplicates: tally((row) => copiesOf(row) > 1),
    'completed but not stored': tally((row) => statusOf(row) === 'completed' && !copiesOf(row)),
    'neither completed nor flagged': tally((row) => !statusOf(row)),
    'stored with wrong values': stored.length - 1 - rows.reduce((sum, row) => sum + copiesOf(row), 0),
    ...earlyFaults,
  };
  console.log(`${count} rows: ${report.completed} completed, ${report.doubtful} flagged (${tally((row) => statusOf(row) !== 'completed' && copiesOf(row))} of them stored)`);
  console.log(Object.entries(faults).map(([fault, found]) => `${fault}: ${found}`).join(', '));
  printProblems(report);
  process.exitCode = Object.values(faults).some(Boolean) ? 1 : 0;
} finally {
  await bobby.stop();
  await app.stop();
  scratch.remove();
}
