// The applications that routines are measured on: how each starts, the task as an agent and as a script does it, and its own count.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const password = 'made-up-Pass-1';
const patienceMs = 60_000;

async function serve(name) {
  const data = mkdtempSync(join(tmpdir(), `${name}-`));
  const cache = join(process.env.BOBBY_APPS_CACHE ?? join(homedir(), '.cache', 'bobby-apps'), name);
  const script = fileURLToPath(new URL(`${name}.sh`, import.meta.url));
  const server = spawn('bash', [script, cache, data], { env: { ...process.env, PASSWORD: password }, stdio: ['pipe', 'pipe', 'inherit'] });
  // The port is picked last: during a set-up of minutes, another program could take it.
  await once(server.stdout, 'readable');
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  server.stdin.on('error', () => {}).end(`${port}\n`); // a script that failed is reported below
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(origin).catch(() => null))) {
    if (server.exitCode !== null) throw new Error(`${name} did not start`);
    await pause(300);
  }
  async function stop() {
    server.kill('SIGKILL');
    await once(server, 'exit');
    rmSync(data, { recursive: true, force: true });
  }
  return { origin, data, stop };
}

const typed = (name, value) => ({ name, purpose: name, value: { kind: 'setText', value } });
const form = (...fields) => ({ tool: 'intent_complete_form', args: { purpose: 'fill the form', fields } });
const submit = (purpose, condition) => ({ tool: 'intent_submit_and_verify', args: { purpose, expectedState: { condition, timeoutMs: patienceMs } } });
const shows = (value) => ({ kind: 'text', matcher: { kind: 'contains', value } });
const reaches = (value) => ({ kind: 'url', matcher: { kind: 'regex', value } });

export async function gitea() {
  const { origin, stop } = await serve('gitea');
  const headers = { authorization: `Basic ${btoa(`clerk:${password}`)}`, 'content-type': 'application/json' };
  async function api(path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(`${origin}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
    if (!response.ok) throw new Error(`Gitea answered ${response.status} to ${path}`);
    return response.status === 204 ? null : response.json();
  }
  const [labels, people] = [['leak', 'noise', 'wiring'], ['imre', 'noor']];
  await api('/user/repos', { name: 'repairs' });
  for (const name of labels) await api('/repos/clerk/repairs/labels', { name, color: '#3355aa' });
  for (const username of people) {
    await api('/admin/users', { username, email: `${username}@example.test`, password });
    await api(`/repos/clerk/repairs/collaborators/${username}`, { permission: 'write' }, 'PUT');
  }
  return {
    stop,
    login: { user: 'clerk', password },
    signInURL: `${origin}/user/login`,
    signIn: [form(typed('Username or Email Address', 'clerk'), typed('Password', password)), submit('Sign In', reaches(':\\d+/$'))],
    url: `${origin}/clerk/repairs/issues/new`,
    row: (n) => ({ title: `Repair in flat ${1000 + n}`, body: `Reported by the tenant, as number ${1000 + n}.`, label: labels[n % 3], assignee: people[n % 2] }),
    steps: (row) => [
      form(typed('Title', row.title), { ...typed('Description', row.body), purpose: 'issue body' }),
      { tool: 'intent_fill', args: { purpose: 'Labels', value: { kind: 'selectMany', values: [row.label] } } },
      { tool: 'intent_fill', args: { purpose: 'Assignees', value: { kind: 'selectMany', values: [row.assignee] } } },
      submit('Create Issue', reaches('/issues/\\d+$')),
    ],
    async scriptSignIn(page) {
      await page.fill('#user_name', 'clerk');
      await page.fill('#password', password);
      await page.click('form button.primary');
      await page.waitForURL(`${origin}/`);
    },
    async script(page, row) {
      await page.fill('#issue_title', row.title);
      await page.fill('textarea[name=content]', row.body);
      for (const [field, option] of [['label_ids', row.label], ['assignee_ids', row.assignee]]) {
        const picker = page.locator(`.issue-sidebar-combo:has(input[name=${field}])`);
        await picker.locator('.fixed-text').click();
        await picker.locator('.menu .item', { hasText: option }).click();
        await page.click('#issue_title');
      }
      await page.click('#new-issue button.primary');
      await page.waitForURL(/\/issues\/\d+$/);
    },
    async stored() {
      const rows = [];
      for (let page = 1, issues; (issues = await api(`/repos/clerk/repairs/issues?limit=50&page=${page}`)).length; page++) {
        rows.push(...issues.map((issue) => ({ title: issue.title, body: issue.body, label: issue.labels.map(({ name }) => name).join(), assignee: issue.assignees?.map(({ login }) => login).join() })));
      }
      return rows;
    },
  };
}

export async function oscar() {
  const { origin, data, stop } = await serve('oscar');
  const fields = { first: ['First name', 'first_name'], last: ['Last name', 'last_name'], street: ['First line of address', 'line1'], city: ['City', 'line4'], postcode: ['Post/Zip-code', 'postcode'] };
  const query = 'select first_name, last_name, line1, line4, postcode, printable_name from address_useraddress join address_country on country_id = iso_3166_1_a2';
  return {
    stop,
    signInURL: `${origin}/accounts/login/`,
    signIn: [
      { tool: 'type_text', args: { selector: '#id_login-username', text: 'clerk@example.test' } },
      { tool: 'type_text', args: { selector: '#id_login-password', text: password } },
      submit('Log In', shows('Welcome back')),
    ],
    url: `${origin}/accounts/addresses/add/`,
    row: (n) => ({ first: ['Imre', 'Noor', 'Sade'][n % 3], last: 'Vandermolen', street: `Quay ${1000 + n}`, city: 'Seaford', postcode: String(20000 + n), country: ['Germany', 'France'][n % 2] }),
    steps: (row) => [
      form(...Object.entries(fields).map(([key, [label]]) => typed(label, row[key])), { name: 'Country', purpose: 'Country', value: { kind: 'selectOne', value: row.country } }),
      submit('Save', shows('created')),
    ],
    async scriptSignIn(page) {
      await page.fill('#id_login-username', 'clerk@example.test');
      await page.fill('#id_login-password', password);
      await page.click('[name=login_submit]');
      await page.getByText('Welcome back').waitFor();
    },
    async script(page, row) {
      for (const [key, [, name]] of Object.entries(fields)) await page.fill(`[name=${name}]`, row[key]);
      await page.selectOption('[name=country]', { label: row.country });
      await page.click('form:has([name=line1]) [type=submit]');
      await page.locator('#messages', { hasText: 'created' }).waitFor();
    },
    stored() {
      const program = 'import json, sqlite3, sys; print(json.dumps(sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchall()))';
      const rows = JSON.parse(execFileSync('python3', ['-c', program, join(data, 'shop.db'), query], { encoding: 'utf8' }));
      return rows.map((cells) => Object.fromEntries([...Object.keys(fields), 'country'].map((key, index) => [key, cells[index]])));
    },
  };
}
