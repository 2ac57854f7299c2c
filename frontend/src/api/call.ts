import type { Failure, Ops } from "./types.gen";
import { inScreenWords } from "./wording";

export type OpName = keyof Ops;
export type Input<Op extends OpName> = Ops[Op]["input"];
export type Output<Op extends OpName> = Ops[Op]["output"];

/** What Wails binds for App in app.go. */
interface Bindings {
  main: { App: { Call(op: string, input: unknown): Promise<{ output?: unknown; error?: Failure }> } };
}

declare global {
  interface Window {
    go: Bindings;
  }
}

// These are worded for agents and shells, and add nothing to what the window shows.
const generalRepair = /^(mend that field|run `bobby doctor`$)/;

/** A refusal from the backend, with what to do about it. */
export class CallError extends Error {
  readonly repair: string;

  constructor(failure: Failure) {
    super(inScreenWords(failure.message));
    this.repair = generalRepair.test(failure.repair) ? "" : inScreenWords(failure.repair);
  }
}

/** Makes one owner call: the same call that the CLI makes. */
export async function call<Op extends OpName>(op: Op, input: Input<Op>): Promise<Output<Op>> {
  const { output, error } = await window.go.main.App.Call(op, input);
  if (error) throw new CallError(error);
  return withEmptyLists(output) as Output<Op>;
}

/** Go writes an empty list as null, and leaves out whatever else the window reads when it is empty. */
function withEmptyLists(value: unknown): unknown {
  if (value === null) return [];
  if (typeof value === "object") {
    const members = value as Record<string, unknown>;
    for (const key in members) members[key] = withEmptyLists(members[key]);
  }
  return value;
}
