// Files an issue with a label and an assignee in a real Gitea, through bobby and two peers.
import { parseArgs } from 'node:util';
import { control, makeScratch, seen } from './harness.mjs';
import { median, printTable } from './report.mjs';
import { gitea, password } from './routine/apps.mjs';

const { values: flags } = parseArgs({ options: { runs: { type: 'string', default: '5' } } });
const runs = Number(flags.runs);
if (!process.env.BOBBY_BIN || !Number.isInteger(runs) || runs < 1) {
  console.error('usage: BOBBY_BIN=path/to/bobby issue.mjs [--runs N]');
  process.exit(2);
}

const FORM = 'form:has(textarea)';
const BODY = 'Leave a comment';
const pickers = ({ label, assignee }) => [['Labels', label], ['Assignees', assignee]];

// How each tool signs in, which is not timed, and files an issue.
const tools = {
  bobby: {
    signIn: (tool, app) => tool.call('workflow_run', { steps: app.signIn }),
    async file(tool, app, row) {
      const { text } = await tool.call('navigate', { url: app.url });
      for (const name of ['Title', 'Create Issue']) seen(text, name);
      await tool.call('workflow_run', { steps: app.steps(row) });
    },
  },
  'agent-browser': {
    signIn: (tool) => tool.batch(['fill', '#user_name', 'clerk'], ['fill', '#password', password], ['press', 'Enter'], ['wait', '.dashboard']),
    async file(tool, app, row) {
      const tree = await tool.batch(['open', app.url], ['snapshot', '-i', '-s', FORM]);
      const ref = (name) => `@${seen(tree, new RegExp(`${control(name)}.*?ref=(e\\d+)`))}`;
      const withText = (text) => `xpath=//form//*[text()[normalize-space()='${text}']]`;
      await tool.batch(
        ['fill', ref('Title'), row.title],
        ['fill', ref(BODY), row.body],
        ...pickers(row).flatMap(([menu, option]) => [['click', withText(menu)], ['click', withText(option)], ['click', ref('Title')]]),
        ['click', ref('Create Issue')],
        ['wait', '--text', 'commented'],
      );
    },
  },
  'playwright-mcp-tuned': {
    async signIn(tool) {
      await tool.call('browser_type', { target: '#user_name', text: 'clerk' });
      await tool.call('browser_type', { target: '#password', text: password, submit: true });
      await tool.call('browser_snapshot', { target: '.page-content.dashboard' }).catch(() => tool.call('browser_wait_for', { text: 'Repositories' }));
    },
    async file(tool, app, row) {
      await tool.open(app.url);
      const { text: tree } = await tool.call('browser_snapshot', { target: FORM });
      const ref = (name) => seen(tree, new RegExp(`${control(name)}.*?\\[ref=(\\w+)\\]`));
      const click = (target) => tool.call('browser_click', { target });
      await tool.call('browser_fill_form', { fields: [['Title', row.title], [BODY, row.body]].map(([name, value]) => ({ name, value, type: 'textbox', target: ref(name) })) });
      for (const [menu, option] of pickers(row)) {
        for (const text of [menu, option]) await click(`form >> text="${text}" >> visible=true`);
        await click(ref('Title'));
      }
      await click(ref('Create Issue'));
      await tool.call('browser_wait_for', { text: 'commented' });
    },
  },
};

async function measure(app, name, firstRow) {
  const scratch = makeScratch();
  const tool = await (await import(`./drivers/${name}.mjs`)).start(scratch);
  try {
    await tool.open(app.signInURL);
    await tools[name].signIn(tool, app);
    const passed = [];
    for (let run = 0; run <= runs; run++) {
      const row = app.row(firstRow + run);
      Object.assign(tool.meter, { calls: 0, bytes: 0 });
      const began = performance.now();
      const fault = await tools[name].file(tool, app, row).catch((error) => error.message);
      const ms = performance.now() - began;
      const stored = (await app.stored()).filter(({ title }) => title === row.title);
      if (fault || JSON.stringify(stored) !== JSON.stringify([row])) console.error(`${name} failed: ${fault ?? `Gitea holds ${JSON.stringify(stored)}`}`);
      else if (run > 0) passed.push({ ms, ...tool.meter });
    }
    if (passed.length < runs) process.exitCode = 1;
    return [name, `${passed.length}/${runs}`, ...['ms', 'calls', 'bytes'].map((key) => median(passed.map((result) => result[key])))];
  } finally {
    await tool.close();
    scratch.remove();
  }
}

const app = await gitea();
try {
  const rows = [];
  for (const name of Object.keys(tools)) rows.push(await measure(app, name, rows.length * (runs + 1)));
  printTable([['tool', 'passed', 'median ms', 'calls', 'bytes read'], ...rows]);
} finally {
  await app.stop();
}
