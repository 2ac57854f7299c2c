// Files Gitea issues from a CSV while the runtime and the command are killed, then compares with Gitea's own list.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { makeScratch } from './harness.mjs';
import { gitea } from './routine/apps.mjs';
import { rowsOf, start } from './routine/bobby.mjs';

const { values: flags } = parseArgs({ options: { rows: { type: 'string', default: '200' }, kills: { type: 'string', default: '5' } } });
const [count, kills] = [Number(flags.rows), Number(flags.kills)];
const [app, scratch] = [await gitea(), makeScratch()];
const bobby = await start(scratch, app);
const rows = rowsOf(app, 1, count);

function results() {
  try {
    return readFileSync(join(scratch.home, 'rows.results.csv'), 'utf8').trim().split('\n').slice(1);
  } catch {
    return []; // the batch has not begun
  }
}

try {
  await bobby.signIn();
  await bobby.save(app.row(0));
  for (let kill = 1; kill <= kills; kill++) {
    const [pid, batch] = [await bobby.pid(), bobby.batch(rows, '--parallel', '4')];
    while (results().length < (kill * count) / (kills + 1) && batch.child.exitCode === null) await pause(50);
    if (batch.child.exitCode !== null) throw new Error(`the batch ended before kill ${kill}: ${JSON.stringify(await batch)}`);
    await pause(kill * 170);
    const victim = kill === 2 ? 'the command' : 'the runtime';
    process.kill(kill === 2 ? batch.child.pid : pid, 'SIGKILL');
    await batch;
    console.log(`kill ${kill}: ${victim}, after ${results().length} rows`);
    if (kill !== 2) await bobby.signIn();
    rows.reverse();
  }
  const report = await bobby.batch(rows, '--parallel', '4');
  const stored = (await app.stored()).map((row) => JSON.stringify(row));
  const statusOf = (row) => /,(completed|needsReconciliation),/.exec(results().find((line) => line.startsWith(`${row.title},`)))?.[1];
  const copiesOf = (row) => stored.filter((each) => each === JSON.stringify(row)).length;
  const tally = (test) => rows.filter(test).length;
  const faults = {
    duplicates: tally((row) => copiesOf(row) > 1),
    'completed but not stored': tally((row) => statusOf(row) === 'completed' && !copiesOf(row)),
    'neither completed nor flagged': tally((row) => !statusOf(row)),
    'stored with wrong values': stored.length - 1 - rows.reduce((sum, row) => sum + copiesOf(row), 0),
  };
  console.log(`${count} rows: ${report.completed} completed, ${report.doubtful} flagged (${tally((row) => statusOf(row) !== 'completed' && copiesOf(row))} of them stored)`);
  console.log(Object.entries(faults).map(([fault, found]) => `${fault}: ${found}`).join(', '));
  for (const { line, message } of report.problems ?? []) console.log(`  line ${line}: ${message}`);
  process.exitCode = Object.values(faults).some(Boolean) ? 1 : 0;
} finally {
  await bobby.stop();
  await app.stop();
  scratch.remove();
}
