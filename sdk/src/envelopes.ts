import { InvalidInputError } from "./errors.js";
import { assertFields, assertIntentPurpose } from "./validate.js";
import {
  ENVELOPE_VERSION,
  type ChallengeHints,
  type CompleteForm,
  type Condition,
  type Control,
  type ControlAction,
  type Envelope,
  type ExtractField,
  type ExtractRows,
  type IntentCommand,
  type PrimitiveCommand,
  type SubmitAndVerify,
  type Target,
  type Wait,
} from "./wire.js";

/** Who a command is and where it runs: UUIDs, a session, a page and an RFC 3339 deadline. */
export type EnvelopeMeta = Omit<Envelope, "schemaVersion" | "command">;

/** An intent as the `command` of an envelope. */
export interface IntentRuntimeCommand {
  kind: "intent";
  input: IntentCommand;
}

/** How an intent finds its control. */
export interface AimOptions {
  hints?: Target;
  /** How long to wait for the control. */
  timeoutMs?: number;
}

/** The options of an intent that may submit something. */
export type Activation = Pick<SubmitAndVerify, "autoCheckpoint" | "resubmit">;

/** Meta for one command on `page`, with fresh ids. Pass one `workflowId` to group commands. */
export function commandMeta(
  page: { id: string; sessionId: string },
  { workflowId = crypto.randomUUID(), timeoutMs = 60_000 }: { workflowId?: string; timeoutMs?: number } = {},
): EnvelopeMeta {
  return {
    commandId: crypto.randomUUID(),
    workflowId,
    attemptId: crypto.randomUUID(),
    sessionId: page.sessionId,
    pageId: page.id,
    deadline: new Date(Date.now() + timeoutMs).toISOString(),
  };
}

function envelope(meta: EnvelopeMeta, command: Envelope["command"]): Envelope {
  const { commandId, workflowId, attemptId, sessionId, pageId, deadline } = meta;
  return { schemaVersion: ENVELOPE_VERSION, commandId, workflowId, attemptId, sessionId, pageId, deadline, command };
}

function runtimeCommand(intent: IntentCommand): IntentRuntimeCommand {
  if (intent.kind !== "waitForState") assertIntentPurpose(intent.input.purpose);
  if (intent.kind === "completeForm" || intent.kind === "extract") assertFields(intent.input.fields);
  return { kind: "intent", input: intent };
}

/** Wraps any intent: `{kind, input}`, or what {@link completeFormRuntimeCommand} returns. */
export function intentEnvelope(meta: EnvelopeMeta, command: IntentCommand | IntentRuntimeCommand): Envelope {
  return envelope(meta, runtimeCommand(command.kind === "intent" ? command.input : command));
}

/** Wraps a primitive, such as `{kind: "navigate", input: {url}}`. */
export function primitiveEnvelope(meta: EnvelopeMeta, command: PrimitiveCommand): Envelope {
  return envelope(meta, { kind: "primitive", input: command });
}

/** Fills uniquely named fields in order, and never submits. Wrap it with {@link intentEnvelope}. */
export function completeFormRuntimeCommand(input: CompleteForm): IntentRuntimeCommand {
  return runtimeCommand({ kind: "completeForm", input });
}

/** Finds a control and touches nothing. */
export function locateEnvelope(meta: EnvelopeMeta, purpose: string, hints?: Target, options?: Omit<AimOptions, "hints">): Envelope {
  return intentEnvelope(meta, { kind: "locate", input: { ...options, purpose, ...(hints && { hints }) } });
}

/** Sets one control and reads it back. */
export function fillEnvelope(
  meta: EnvelopeMeta,
  purpose: string,
  value: ControlAction,
  hints?: Target,
  options?: Omit<AimOptions, "hints">,
): Envelope {
  return intentEnvelope(meta, { kind: "fill", input: { ...options, purpose, value, ...(hints && { hints }) } });
}

/** Clicks a submit control once, and proves `expectedState`. */
export function submitAndVerifyEnvelope(
  meta: EnvelopeMeta,
  purpose: string,
  expectedState: Wait,
  options?: AimOptions & Activation,
): Envelope {
  return intentEnvelope(meta, { kind: "submitAndVerify", input: { ...options, purpose, expectedState } });
}

/** Waits until a condition holds. */
export function waitForStateEnvelope(meta: EnvelopeMeta, condition: Condition, timeoutMs?: number): Envelope {
  return intentEnvelope(meta, { kind: "waitForState", input: { condition, ...(timeoutMs !== undefined && { timeoutMs }) } });
}

/** Activates a link or button and proves where it led or, with no destination, reports what changed. Set `boundary` when that may change something. */
export function followEnvelope(
  meta: EnvelopeMeta,
  purpose: string,
  expectedDestination?: Wait,
  options?: AimOptions & Activation & { boundary?: boolean },
): Envelope {
  return intentEnvelope(meta, { kind: "follow", input: { ...options, purpose, ...(expectedDestination && { expectedDestination }) } });
}

/** Clears a banner, popup or overlay. */
export function dismissObstructionEnvelope(meta: EnvelopeMeta, purpose: string, options?: AimOptions): Envelope {
  return intentEnvelope(meta, { kind: "dismissObstruction", input: { ...options, purpose } });
}

/** Reads uniquely named values, each resolved alone. */
export function extractEnvelope(
  meta: EnvelopeMeta,
  purpose: string,
  fields: ExtractField[],
  options?: Omit<AimOptions, "hints">,
): Envelope {
  return intentEnvelope(meta, { kind: "extract", input: { ...options, purpose, fields } });
}

/** Reads a table, a grid or a list of cards, across its pages. Give a long list a `meta` with a later deadline. */
export function extractRowsEnvelope(meta: EnvelopeMeta, purpose: string, options?: Omit<ExtractRows, "purpose">): Envelope {
  return intentEnvelope(meta, { kind: "extractRows", input: { ...options, purpose } });
}

/** Classifies a captcha or verification widget, and never acts. Needs vision. */
export function detectChallengeEnvelope(meta: EnvelopeMeta, purpose: string, hints?: ChallengeHints): Envelope {
  return intentEnvelope(meta, { kind: "detectChallenge", input: { purpose, ...(hints && { hints }) } });
}

/** Drives the vision loop against a verification widget. Needs vision. */
export function solveChallengeEnvelope(meta: EnvelopeMeta, purpose: string, hints?: ChallengeHints): Envelope {
  return intentEnvelope(meta, { kind: "solveChallenge", input: { purpose, ...(hints && { hints }) } });
}

/** Copies a snapshot's target, or a node that holds one, as hints. Its ordinal and paths survive. */
export function intentHintsFromAccessibilityTarget(source: Target | Pick<Control, "target">): Target {
  const target = "target" in source ? source.target : source;
  // Empty hints would quietly hand the choice back to the purpose.
  if (Object.keys(target).length === 0) throw new InvalidInputError("target", "must name an element");
  return structuredClone(target);
}
