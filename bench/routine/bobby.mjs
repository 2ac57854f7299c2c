// bobby as its owner uses it from a shell, with a paired profile for one application.
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

const profile = 'office';

/** With a Grid's address, its browsers are used, and each run of the routine signs in. */
export async function start(scratch, app, grid) {
  const home = join(scratch.home, 'bobby');
  mkdirSync(home);
  writeFileSync(join(home, 'config.toml'), `[server]\nport = 0\n[browser]\nexecutable = "${scratch.browser}"\nheadless = true\n`);
  const run = (...args) => promisify(execFile)(process.env.BOBBY_BIN ?? 'bobby', args, { env: { ...scratch.env, BOBBY_HOME: home } });
  const call = async (tool, args) => JSON.parse((await run('call', tool, JSON.stringify(args), '--json').catch((error) => Promise.reject(new Error(`${tool}: ${error.stdout}${error.stderr}`)))).stdout);

  const open = (url) => call('workflow_start', { url, profile });
  const work = ({ workflowHandle }, steps) => call('workflow_run', { workflowHandle, steps });

  await run('profile', 'pair', profile, '--engine', 'chromium', ...(grid ? ['--grid', grid] : []));
  const login = grid ? app.login : {};
  return {
    run,
    home,
    // Its session stays open, which keeps the browser, and so the sign-in. A site that still knows the profile leads elsewhere.
    async signIn() {
      const page = await open(app.signInURL);
      if (page.evidence.some(({ url }) => url === app.signInURL)) await work(page, app.signIn);
    },
    async save(row) {
      const { workflowHandle } = await open(grid ? app.signInURL : app.url);
      await work({ workflowHandle }, [...(grid ? [...app.signIn, { tool: 'navigate', args: { url: app.url } }] : []), ...app.steps(row)]);
      await call('routine_save', { workflowHandle, name: 'task', inputs: { ...login, ...row } });
      await call('session_close', { workflowHandle });
    },
    /** Starts a batch. The promise has the process as `child`, and gives its report, or null if it was cut short. */
    batch(rows, ...flags) {
      const file = join(scratch.home, 'rows.csv');
      writeFileSync(file, [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.map((cell) => `"${cell}"`).join()).join('\n'));
      const running = run('routine', 'run', 'task', '--csv', file, '--json', ...Object.entries(login).map((pair) => `--input=${pair.join('=')}`), ...flags);
      return Object.assign(running.catch((ended) => ended).then(({ stdout }) => JSON.parse(stdout || 'null')), { child: running.child });
    },
    pid: async () => JSON.parse((await run('status', '--json')).stdout).pid,
    stop: () => run('stop'),
  };
}

export const rowsOf = (app, from, count) => Array.from({ length: count }, (_, index) => app.row(from + index));
