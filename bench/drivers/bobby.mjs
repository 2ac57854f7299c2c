import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { connect, nameOf, seen } from '../harness.mjs';

export const skip = process.env.BOBBY_BIN ? null : 'BOBBY_BIN is not set';

const contains = (value) => ({ kind: 'contains', value });
const showsText = (value) => ({ condition: { kind: 'text', target: { role: 'main' }, matcher: contains(value) }, timeoutMs: 10_000 });

function valueOf({ type, value }) {
  if (type === 'radio' || type === 'checkbox') return { kind: 'setChecked', checked: true };
  return { kind: type === 'select' ? 'selectOne' : 'setText', value };
}

export async function start(scratch) {
  const command = process.env.BOBBY_BIN;
  const env = { BOBBY_HOME: join(scratch.home, 'bobby'), BOBBY_MCP_RESULTS: 'text' };
  const mcp = await connect(scratch, { command, args: ['mcp-stdio'], env });
  let workflowHandle;

  async function open(url) {
    workflowHandle = seen((await mcp.call('workflow_start', { url })).text, /wf_\w+/);
  }

  async function close() {
    await mcp.close();
    execFileSync(command, ['stop'], { env: { ...scratch.env, ...env }, timeout: 15_000 });
  }

  // Any status but completed is an error result, which throws.
  const call = (name, input) => mcp.call(name, { workflowHandle, ...input });
  const run = (...steps) => call('workflow_run', { steps: steps.map(([tool, args]) => ({ tool, args })) });

  async function fillAndSubmit(glance, task) {
    // As with the peers, a control may be named only after the counted output has shown it.
    const names = [...task.fields.filter((field) => !field.revealedBy).map(nameOf), task.submit];
    const text = names.every((name) => glance.match(name)) ? glance : (await call('workflow_observe')).text;
    for (const name of names) seen(text, name);
    const fields = task.fields.map((field) => ({ name: nameOf(field), purpose: field.label, value: valueOf(field) }));
    await run(
      ['intent_complete_form', { purpose: 'fill in the form', fields }],
      ['intent_submit_and_verify', { purpose: task.submit, expectedState: showsText(task.doneText) }],
    );
  }

  async function form(url, task) {
    await fillAndSubmit((await call('navigate', { url })).text, task);
  }

  async function search(url, task) {
    const fields = ['title', 'price'].map((name) => ({ name, purpose: `product ${name}`, value: { kind: 'text' } }));
    const { text } = await run(
      ['navigate', { url }],
      ['intent_dismiss_obstruction', { purpose: 'dismiss the cookie banner' }],
      ['intent_fill', { purpose: 'search box', value: { kind: 'setText', value: task.query } }],
      ['intent_submit_and_verify', { purpose: 'Search', expectedState: showsText(task.result) }],
      ['intent_follow', { purpose: task.result, expectedDestination: showsText('Price') }],
      ['intent_extract', { purpose: 'product details', fields }],
    );
    return { title: seen(text, /^> title: (.+)$/m), price: seen(text, /^> price: (.+)$/m) };
  }

  async function table(url, task) {
    const expectedDestination = { condition: { kind: 'url', matcher: contains('/edit') }, timeoutMs: 10_000 };
    const { text } = await run(
      ['navigate', { url }],
      ['intent_follow', { purpose: `${task.link} link in the row for ${task.row}`, expectedDestination }],
    );
    await fillAndSubmit(text, task);
  }

  return { ...mcp, call, open, close, journeys: { login: form, form, search, checkout: form, table } };
}
