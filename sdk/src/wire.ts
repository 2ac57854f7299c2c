// Generated from the runtime's schemas by `make generate`. DO NOT EDIT.

/** The schemaVersion of an envelope. */
export const ENVELOPE_VERSION = 2;

/** The most bytes of UTF-8 that a purpose may hold. */
export const MAX_INTENT_PURPOSE_BYTES = 256;

/** The most fields that a form or an extraction may hold. */
export const MAX_FORM_FIELDS = 128;

export interface AccessibilitySnapshot {
  target?: Target;
  /** Default 400. */
  maxNodes?: number;
}

export type ActionKind = "setText" | "selectOne" | "selectMany" | "setChecked" | "setFiles" | "clear";

export interface Agent {
  name: string;
  capabilities: Capability[];
  hasToken: boolean;
  createdAt?: string;
  expiresAt?: string;
  expired?: boolean;
}

export interface AnswerDialog {
  action: DialogAction;
  /** The reply to a prompt. */
  text?: string;
}

export type Capability =
  | "session:read"
  | "session:write"
  | "page:read"
  | "page:write"
  | "browser:mutate"
  | "intent:execute"
  | "context:read"
  | "file:upload"
  | "file:download"
  | "artifact:read"
  | "recovery:read"
  | "recovery:write"
  | "vision:assist"
  | "javascript:evaluate"
  | "authority:admin";

export interface Challenge {
  challenge_type: ChallengeType;
  confidence: number;
  blocking: boolean;
  region?: Region;
}

export interface ChallengeDetectionEvidence {
  kind: "challengeDetection";
  /** Null when neither the page nor the provider shows a challenge. */
  detection: Challenge | null;
  /** The kind last seen on this site, which the provider was told. */
  priorKind?: ChallengeType;
}

export interface ChallengeHints {
  timeoutMs?: number;
}

export interface ChallengeSolvedEvidence {
  kind: "challengeSolved";
  /** How many clicks and entries it took. */
  steps: number;
}

export type ChallengeType = "checkbox" | "imageGrid" | "text" | "slider" | "oneTimeCode" | "interstitial" | "other";

export interface ChangesEvidence {
  kind: "changes";
  /** Those that came into view. */
  controls?: Control[];
  /** The first lines that came into view. */
  text?: string[];
  /** What the clicked control became, such as expanded or selected. */
  state?: string;
  /** How many more controls and lines came into view. */
  more?: number;
  /** How many controls went out of view. */
  gone?: number;
}

export interface Checkpoint {
  id: string;
  workflowId: string;
  boundaryCommandId?: string;
  site?: string;
  savedAt: string;
}

export interface CheckpointEvidence {
  kind: "checkpoint";
  id: string;
  workflowId: string;
  boundaryCommandId?: string;
  site?: string;
  savedAt: string;
}

export interface CheckpointRequest {
  /** From workflow_start. Or give sessionId and pageId. */
  workflowHandle?: string;
  sessionId?: string;
  pageId?: string;
  workflowId?: string;
  /** A repeat with this key returns the first outcome and does nothing. */
  idempotencyKey?: string;
  /** Admit only the envelope with this commandId. */
  boundaryCommandId?: string;
}

export interface Click {
  target?: Target;
  /** Short for target.css. */
  selector?: string;
  /** How long to wait for the element. */
  timeoutMs?: number;
  /** Where in the target or, with none, in the viewport. */
  point?: Point;
  button?: MouseButton;
  clickCount?: number;
  /** Default true; false demands a checkpoint_save first. */
  autoCheckpoint?: boolean;
  /** Act although an earlier submit here is unsettled. */
  resubmit?: boolean;
}

export type Code =
  | "invalidRequest"
  | "notFound"
  | "authenticationFailed"
  | "missingCapability"
  | "policyDenied"
  | "idempotencyConflict"
  | "checkpointRequired"
  | "reconciliationRequired"
  | "resourceExhausted"
  | "deadlineExceeded"
  | "targetNotFound"
  | "targetAmbiguous"
  | "targetNotActionable"
  | "obstructionSuspected"
  | "intentActionMismatch"
  | "optionNotFound"
  | "verificationFailed"
  | "waitConditionTimedOut"
  | "dialogOpen"
  | "navigationFailed"
  | "browserLaunchFailed"
  | "browserCommandFailed"
  | "visionAssistDenied"
  | "visionAssistFailed"
  | "awaitingOwner"
  | "internal";

export interface CompleteForm {
  purpose: string;
  fields: FormField[];
  evidenceDetail?: EvidenceDetail;
  /** How long to wait for each field. */
  timeoutMs?: number;
}

export interface Condition {
  kind: ConditionKind;
  target?: Target;
  state?: ElementState;
  matcher?: TextMatch;
  ready?: Readiness;
  /** Default 500. */
  idleMs?: number;
  maxInFlight?: number;
  ignoreUrlSubstrings?: string[];
  ignoreResourceTypes?: string[];
  ignoreLongLived?: boolean;
}

export type ConditionKind = "element" | "text" | "value" | "url" | "document" | "networkQuiet";

export interface ConditionMetEvidence {
  kind: "conditionMet";
  condition: ConditionKind;
}

export interface ConfigurationEvidence {
  kind: "configuration";
  name: string;
  value: string;
}

export interface ConsoleEntry {
  level: string;
  text: string;
}

export interface ConsoleEvidence {
  kind: "console";
  entries: ConsoleEntry[];
}

export interface ConsoleLog {
  /** Default 50. */
  limit?: number;
}

export interface Control {
  target: Target;
  /** Names this element as a target's ref, until the page navigates. */
  ref?: string;
  label?: string;
  /** The input type, where the role does not tell. */
  type?: string;
  /** The fieldset, radio group or row. */
  group?: string;
  /** Such as required, disabled, checked or invalid. */
  states?: string[];
  options?: string[];
  value?: string;
  /** Nesting in an accessibility snapshot. */
  depth?: number;
}

export interface ControlAction {
  kind: ActionKind;
  value?: string;
  /** setText: the name of a stored secret, instead of value. */
  secret?: string;
  /** setText: default true. */
  clearFirst?: boolean;
  values?: string[];
  checked?: boolean;
  paths?: string[];
}

export interface DetectChallenge {
  purpose: string;
  hints?: ChallengeHints;
}

export type DialogAction = "accept" | "dismiss";

export interface DialogEvidence {
  kind: "dialog";
  type?: string;
  message?: string;
  /** open, accepted, dismissed or armed. */
  state: string;
}

export interface DismissObstruction {
  purpose: string;
  hints?: Target;
  /** How long to wait for the control. */
  timeoutMs?: number;
}

export interface DownloadEvidence {
  kind: "download";
  filename: string;
  /** completed, inProgress, failed, denied or discarded. */
  state: string;
  /** Why it failed or was discarded. */
  cause?: string;
  path?: string;
  bytes?: number;
}

export interface Drag {
  from: Target;
  to: Target;
  timeoutMs?: number;
}

export type ElementState = "attached" | "detached" | "visible" | "hidden" | "enabled" | "disabled";

export interface Envelope {
  schemaVersion: number;
  commandId: string;
  workflowId: string;
  attemptId: string;
  sessionId: string;
  pageId: string;
  deadline: string;
  command: EnvelopeCommand;
}

export type EnvelopeCommand =
  | {
    kind: "intent";
    input: IntentCommand;
  }
  | {
    kind: "primitive";
    input: PrimitiveCommand;
  };

export interface EvaluateJavaScript {
  expression: string;
}

export interface Event {
  cursor: number;
  at: string;
  kind: EventKind;
  principal: string;
  sessionId: string;
  pageId?: string;
  workflowId?: string;
  commandId?: string;
  /** Why a session closed. */
  reason?: string;
  tool?: string;
  purpose?: string;
  site?: string;
  durationMs?: number;
  status?: Status;
  error?: Failure;
  /** In full, field by field. */
  evidence?: Evidence[];
}

export type EventKind = "sessionOpened" | "sessionClosed" | "command";

export interface Events {
  events: Event[];
  /** Pass it as after to read on. */
  cursor: number;
  /** Some events after the cursor given are no longer kept. */
  gap?: boolean;
}

export interface EventsEvidence {
  kind: "events";
  events: Event[];
  /** Pass it as after to read on. */
  cursor: number;
  /** Some events after the cursor given are no longer kept. */
  gap?: boolean;
}

export type Evidence =
  | ChallengeDetectionEvidence
  | ChallengeSolvedEvidence
  | ChangesEvidence
  | CheckpointEvidence
  | ConditionMetEvidence
  | ConfigurationEvidence
  | ConsoleEvidence
  | DialogEvidence
  | DownloadEvidence
  | EventsEvidence
  | ExtractionEvidence
  | FilledFieldsEvidence
  | FormsEvidence
  | FormValidationEvidence
  | GlanceEvidence
  | HealedEvidence
  | InspectionEvidence
  | NeighborsEvidence
  | NetworkEvidence
  | PageEvidence
  | PopupEvidence
  | PostconditionEvidence
  | RecoveryEvidence
  | ResolutionEvidence
  | RevealedControlsEvidence
  | RoutineEvidence
  | RowsEvidence
  | RuntimeInfoEvidence
  | PictureEvidence
  | ScriptResultEvidence
  | SecretListEvidence
  | SessionEvidence
  | SnapshotEvidence
  | StructuredExtractionEvidence
  | SubmitSettlementEvidence
  | ToolsetSelectedEvidence;

export type EvidenceDetail = "compact" | "full";

export interface ExecutionPolicy {
  visionAssist?: boolean;
  visionNode?: string;
  javascriptEvaluation?: boolean;
}

export interface Extract {
  purpose: string;
  fields: ExtractField[];
  /** How long to wait for missing fields. */
  timeoutMs?: number;
}

export interface ExtractField {
  name: string;
  purpose: string;
  hints?: Target;
  value: ExtractValue;
}

export type ExtractKind = "text" | "href" | "attribute";

export interface ExtractRows {
  purpose: string;
  hints?: Target;
  /** How long to wait for the control. */
  timeoutMs?: number;
  /** Plain words, such as price or product link. Default: the list's own. */
  columns?: string[];
  /** Default 100. */
  maxRows?: number;
  /** Default 1. Each press of next or load more, or scroll of an endless list, is another. */
  maxPages?: number;
  /** The name of a CSV file to write in downloads/. */
  saveAs?: string;
}

export interface ExtractStructured {
  schema: Record<string, unknown>;
  purpose?: string;
}

export interface ExtractValue {
  kind: ExtractKind;
  attribute?: string;
}

export interface ExtractionEvidence {
  kind: "extraction";
  field: string;
  value: string | null;
  label?: string;
  errorCode?: Code;
}

export interface Failure {
  code: Code;
  message: string;
  retryable: boolean;
  /** What to do next. */
  repair: string;
}

export interface Fill {
  purpose: string;
  hints?: Target;
  /** How long to wait for the control. */
  timeoutMs?: number;
  value: ControlAction;
}

export interface FilledFieldsEvidence {
  kind: "filledFields";
  fields: string[];
}

export interface Follow {
  purpose: string;
  hints?: Target;
  /** How long to wait for the control. */
  timeoutMs?: number;
  /** Without it, any effect of the click will do, and is reported. */
  expectedDestination?: Wait;
  /** Activation may change something, such as signing out. */
  boundary?: boolean;
  /** Default true; false demands a checkpoint_save first. */
  autoCheckpoint?: boolean;
  /** Act although an earlier submit here is unsettled. */
  resubmit?: boolean;
}

export interface Form {
  name?: string;
  controls: Control[];
}

export interface FormField {
  name: string;
  purpose: string;
  hints?: Target;
  /** How long to wait for the control. */
  timeoutMs?: number;
  value: ControlAction;
}

export type FormSnapshot = Record<string, never>;

export interface FormValidationEvidence {
  kind: "formValidation";
  issues: ValidationIssue[];
}

export interface FormsEvidence {
  kind: "formSnapshot";
  forms: Form[];
  truncated?: boolean;
}

export interface GlanceEvidence {
  kind: "glance";
  title: string;
  url: string;
  /** Set for 400 and above. */
  httpStatus?: number;
  /** Left out when the title holds it. */
  heading?: string;
  obstructions?: Obstruction[];
  controls?: Control[];
  /** Alerts, folded tables and what was left out. */
  notes?: string[];
  /** Those that start on this page, as name(inputs). */
  routines?: string[];
  /** The page was still loading. */
  loading?: boolean;
}

export interface HealedEvidence {
  kind: "healed";
  /** From 1. */
  step: number;
  change: string;
}

export interface Health {
  ok: boolean;
}

export type HistoryMove = "back" | "forward" | "reload";

export interface Hover {
  target?: Target;
  /** Short for target.css. */
  selector?: string;
  /** How long to wait for the element. */
  timeoutMs?: number;
}

export interface Inspect {
  target?: Target;
  /** Short for target.css. */
  selector?: string;
  /** How long to wait for the element. */
  timeoutMs?: number;
  /** Characters to skip. */
  offset?: number;
  /** Default 8000. */
  maxChars?: number;
}

export interface InspectionEvidence {
  kind: "inspection";
  title: string;
  url: string;
  text: string;
  /** The page was still loading. */
  loading?: boolean;
  truncated?: boolean;
}

export type IntentCommand =
  | {
    kind: "completeForm";
    input: CompleteForm;
  }
  | {
    kind: "submitAndVerify";
    input: SubmitAndVerify;
  }
  | {
    kind: "fill";
    input: Fill;
  }
  | {
    kind: "follow";
    input: Follow;
  }
  | {
    kind: "extract";
    input: Extract;
  }
  | {
    kind: "extractRows";
    input: ExtractRows;
  }
  | {
    kind: "dismissObstruction";
    input: DismissObstruction;
  }
  | {
    kind: "locate";
    input: Locate;
  }
  | {
    kind: "waitForState";
    input: WaitForState;
  }
  | {
    kind: "detectChallenge";
    input: DetectChallenge;
  }
  | {
    kind: "solveChallenge";
    input: SolveChallenge;
  };

export interface IntentRecord {
  intent: string;
  successes: number;
  failures: number;
  /** YYYY-MM-DD, in UTC. */
  lastVerifiedDay?: string;
  /** observed or vision-promoted. */
  source: string;
}

export interface IssuedToken {
  name: string;
  capabilities: Capability[];
  hasToken: boolean;
  createdAt?: string;
  expiresAt?: string;
  expired?: boolean;
  bearer: string;
}

export interface Locate {
  purpose: string;
  hints?: Target;
  /** How long to wait for the control. */
  timeoutMs?: number;
}

export type MatchKind = "exact" | "contains" | "regex";

export type MouseButton = "left" | "middle" | "right";

export interface Navigate {
  url?: string;
  action?: HistoryMove;
  /** Default 30000. */
  timeoutMs?: number;
}

export interface NearMiss {
  target: Target;
  /** Names this element as a target's ref, until the page navigates. */
  ref?: string;
  confidence: number;
  /** The section, group or row that tells it from its twins. */
  context?: string;
  reasons?: string[];
}

export interface NeighborsEvidence {
  kind: "neighbors";
  pattern: string;
  form?: string;
  controls: RememberedControl[];
}

export interface NetworkEntry {
  method: string;
  url: string;
  type?: string;
  status?: number;
  error?: string;
}

export interface NetworkEvidence {
  kind: "network";
  entries: NetworkEntry[];
}

export interface NetworkLog {
  /** Default 50. */
  limit?: number;
}

export type None = Record<string, never>;

export type ObservedAt = "persisted" | {
  generation: number;
};

export interface Obstruction {
  name: string;
  controls?: Control[];
}

export interface OpenedPage {
  id: string;
  status: Status;
  commandId?: string;
  workflowId?: string;
  evidence: Evidence[];
  error?: Failure;
  /** The idempotency key was seen before; nothing ran. */
  replayed?: boolean;
  workflowHandle?: string;
  sessionId?: string;
  pageId?: string;
  steps?: Outcome[];
  name?: string;
  inputs?: string[];
  hit?: boolean;
  target?: Target;
  confidence?: number;
  observedAt?: ObservedAt;
  source?: string;
  nextStep?: string;
}

export interface Outcome {
  status: Status;
  commandId?: string;
  workflowId?: string;
  evidence: Evidence[];
  error?: Failure;
  /** The idempotency key was seen before; nothing ran. */
  replayed?: boolean;
  workflowHandle?: string;
  sessionId?: string;
  pageId?: string;
  steps?: Outcome[];
  name?: string;
  inputs?: string[];
  hit?: boolean;
  target?: Target;
  confidence?: number;
  observedAt?: ObservedAt;
  source?: string;
  nextStep?: string;
}

export interface PageEvidence {
  kind: "page";
  id: string;
  sessionId: string;
  workflowHandle: string;
  url: string;
  title?: string;
}

export interface PageOpen {
  sessionId?: string;
  workflowHandle?: string;
  url?: string;
}

export interface PictureEvidence {
  kind: "screenshot";
  artifactId?: string;
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface PopupEvidence {
  kind: "popup";
  pageId: string;
  workflowHandle?: string;
  url: string;
}

export interface PostconditionEvidence {
  kind: "postcondition";
  action: ActionKind;
  /** The field changed only punctuation, spacing or letter case. */
  reformatted?: boolean;
}

export interface PressKey {
  /** Such as Enter, Escape or Control+a. */
  key: string;
  target?: Target;
  /** Short for target.css. */
  selector?: string;
  /** How long to wait for the element. */
  timeoutMs?: number;
  /** Default true; false demands a checkpoint_save first. */
  autoCheckpoint?: boolean;
  /** Act although an earlier submit here is unsettled. */
  resubmit?: boolean;
}

export type PrimitiveCommand =
  | {
    kind: "navigate";
    input: Navigate;
  }
  | {
    kind: "inspect";
    input: Inspect;
  }
  | {
    kind: "accessibilitySnapshot";
    input: AccessibilitySnapshot;
  }
  | {
    kind: "formSnapshot";
    input: FormSnapshot;
  }
  | {
    kind: "screenshot";
    input: Screenshot;
  }
  | {
    kind: "savePdf";
    input: SavePDF;
  }
  | {
    kind: "click";
    input: Click;
  }
  | {
    kind: "typeText";
    input: TypeText;
  }
  | {
    kind: "pressKey";
    input: PressKey;
  }
  | {
    kind: "dialog";
    input: AnswerDialog;
  }
  | {
    kind: "waitFor";
    input: Wait;
  }
  | {
    kind: "hover";
    input: Hover;
  }
  | {
    kind: "scroll";
    input: Scroll;
  }
  | {
    kind: "drag";
    input: Drag;
  }
  | {
    kind: "uploadFiles";
    input: UploadFiles;
  }
  | {
    kind: "consoleLog";
    input: ConsoleLog;
  }
  | {
    kind: "networkLog";
    input: NetworkLog;
  }
  | {
    kind: "extractStructured";
    input: ExtractStructured;
  }
  | {
    kind: "evaluateJavascript";
    input: EvaluateJavaScript;
  };

export type Readiness = "commit" | "domContentLoaded" | "interactive" | "networkIdle";

export interface Recovery {
  unsettled: Submit[];
  settled?: Submit[];
  /** The workflow's latest. */
  checkpoint?: Checkpoint;
  /** Set while the journal is known to have lost records. */
  warning?: string;
}

export interface RecoveryEvidence {
  kind: "recovery";
  unsettled: Submit[];
  settled?: Submit[];
  /** The workflow's latest. */
  checkpoint?: Checkpoint;
  /** Set while the journal is known to have lost records. */
  warning?: string;
}

export interface Refusal {
  error: Failure;
}

export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface RememberedControl {
  /** Unique within the site. */
  id: string;
  role: string;
  name?: string;
  /** The kind of field, from a closed list. */
  kind?: string;
  ordinal?: number;
  /** Absent when too little is kept to find it again. */
  target?: Target;
  intents: IntentRecord[];
}

export interface RememberedForm {
  key: string;
  controls: RememberedControl[];
}

export interface RememberedPage {
  pattern: string;
  forms: RememberedForm[];
}

export interface RememberedSite {
  site: string;
  /** The kind of challenge last seen. */
  challenge?: string;
  pages: RememberedPage[];
}

export interface ResolutionEvidence {
  kind: "resolution";
  target?: Target;
  confidence: number;
  resolutionPath: ResolutionPath;
  candidates?: NearMiss[];
}

export type ResolutionPath = "deterministic" | "visionFallback" | "visionPrefill";

export interface RevealedControlsEvidence {
  kind: "revealedControls";
  controls: Control[];
}

export interface Routine {
  name: string;
  /** Its first address. */
  url: string;
  inputs: string[];
  /** In plain words. */
  steps: string[];
  completed: number;
  failed: number;
  /** Something may have been submitted. */
  doubtful: number;
  /** Why its file cannot be used. */
  problem?: string;
}

export interface RoutineEvidence {
  kind: "routine";
  name: string;
  /** Its first address. */
  url: string;
  inputs: string[];
  /** In plain words. */
  steps: string[];
  completed: number;
  failed: number;
  /** Something may have been submitted. */
  doubtful: number;
  /** Why its file cannot be used. */
  problem?: string;
}

export interface RoutineRunRequest {
  inputs?: Record<string, string>;
  profile?: string;
  workflowHandle?: string;
}

export interface RoutineSave {
  workflowHandle: string;
  name: string;
  /** Names for the values that the workflow used. */
  inputs?: Record<string, string>;
}

export interface RowsEvidence {
  kind: "rows";
  /** The list's caption or heading. */
  title?: string;
  columns: string[];
  /** The first five, if they were saved. */
  rows: string[][];
  count: number;
  /** Rows were left. */
  more: boolean;
  /** Why rows were left. */
  note?: string;
  /** How many rows came again on a later page, and are given once. */
  repeats?: number;
  path?: string;
}

export interface RuntimeInfo {
  version: string;
  principal: string;
  capabilities: string[];
  /** The owner's Vision switch. */
  vision: boolean;
  /** The caller's own. */
  sessions: number;
  limits: Record<string, number>;
  warnings?: string[];
}

export interface RuntimeInfoEvidence {
  kind: "runtime";
  version: string;
  principal: string;
  capabilities: string[];
  /** The owner's Vision switch. */
  vision: boolean;
  /** The caller's own. */
  sessions: number;
  limits: Record<string, number>;
  warnings?: string[];
}

export interface SavePDF {
  /** The file's name. Default: the page's title. */
  saveAs?: string;
}

export interface Screenshot {
  fullPage?: boolean;
}

export interface ScriptResultEvidence {
  kind: "scriptResult";
  /** Any JSON value. */
  value: unknown;
}

export interface Scroll {
  target?: Target;
  /** Short for target.css. */
  selector?: string;
  /** How long to wait for the element. */
  timeoutMs?: number;
  deltaX?: number;
  deltaY?: number;
}

export interface Secret {
  name: string;
  /** Where agents may have it typed; empty for a provider key. */
  origin?: string;
  /** Default text. totp types the current one-time code; basic answers HTTP authentication. */
  kind?: SecretKind;
}

export type SecretKind = "text" | "totp" | "basic";

export interface SecretListEvidence {
  kind: "secrets";
  secrets: Secret[];
}

export interface Session {
  id: string;
  profile: string;
  executionPolicy: ExecutionPolicy;
  createdAt: string;
  pageIds: string[];
}

export interface SessionCreate {
  profile?: string;
  executionPolicy?: ExecutionPolicy;
  /** Default 1280 by 800 when headless. */
  viewport?: Viewport;
}

export interface SessionEvidence {
  kind: "session";
  id: string;
  profile: string;
  executionPolicy: ExecutionPolicy;
  createdAt: string;
  pageIds: string[];
}

export interface SnapshotEvidence {
  kind: "snapshot";
  title: string;
  url: string;
  nodes: Control[];
  /** The page was still loading. */
  loading?: boolean;
  truncated?: boolean;
}

export interface SolveChallenge {
  purpose: string;
  hints?: ChallengeHints;
}

export type Status = "completed" | "failed" | "needsReconciliation" | "policyDenied";

export interface StructuredExtractionEvidence {
  kind: "structuredExtraction";
  /** Any JSON value. */
  value: unknown;
  /** The provider saw only the start of the page's text. */
  truncated?: boolean;
}

export interface Submit {
  commandId: string;
  workflowId: string;
  tool: string;
  site?: string;
  control?: string;
  at: string;
  status: Status;
  /** Set once workflow_recover has settled it. */
  verdict?: Verdict;
}

export interface SubmitAndVerify {
  purpose: string;
  hints?: Target;
  /** How long to wait for the control. */
  timeoutMs?: number;
  expectedState: Wait;
  /** Default true; false demands a checkpoint_save first. */
  autoCheckpoint?: boolean;
  /** Act although an earlier submit here is unsettled. */
  resubmit?: boolean;
}

export interface SubmitSettlementEvidence {
  kind: "submitSettlement";
  /** settled or validationRejected. */
  outcome: string;
}

export interface Target {
  /** A short name that bobby gave to one element. It ends when the page navigates. */
  ref?: string;
  role?: string;
  accessibleName?: string;
  /** Zero-based, among the same role and name. */
  ordinal?: number;
  nearText?: TextMatch;
  /** CSS selectors of the enclosing frames, outermost first. */
  framePath?: string[];
  /** CSS selectors of the enclosing shadow hosts, outermost first. */
  shadowPath?: string[];
  css?: string;
  testId?: string;
  label?: string;
  text?: string;
  /** Take the best of several close matches. */
  allowBestMatch?: boolean;
}

export interface TextMatch {
  kind: MatchKind;
  value: string;
}

export interface TokenRequest {
  name: string;
  /** Default: all but vision:assist, javascript:evaluate and authority:admin. */
  capabilities?: Capability[];
  /** How long it lasts, such as 720h. Default: until revoked. */
  ttl?: string;
}

export type Toolset = "core" | "full";

export interface ToolsetSelectedEvidence {
  kind: "toolset";
  toolset: Toolset;
  /** The tools that it lists beyond the core. */
  added?: string[];
}

export interface TypeText {
  target?: Target;
  /** Short for target.css. */
  selector?: string;
  /** How long to wait for the element. */
  timeoutMs?: number;
  text?: string;
  /** Another name for text. */
  value?: string;
  /** The name of a stored secret, instead of text. */
  secret?: string;
  /** Default true. */
  clearFirst?: boolean;
}

export interface UploadFiles {
  target?: Target;
  /** Short for target.css. */
  selector?: string;
  /** How long to wait for the element. */
  timeoutMs?: number;
  paths: string[];
}

export interface ValidationIssue {
  controlId: string;
  kind: string;
  accessibleName: string;
  target: Target;
  validity: Validity;
}

export interface Validity {
  valid: boolean;
  /** Such as valueMissing or ariaInvalid. */
  flags?: string[];
  message?: string;
}

export type Verdict = "tookEffect" | "noEffect";

export interface Viewport {
  width: number;
  height: number;
}

export interface Wait {
  condition: Condition;
  /** Default 10000. */
  timeoutMs?: number;
}

export interface WaitForState {
  condition: Condition;
  /** Default 10000. */
  timeoutMs?: number;
}

export interface WorkflowRecover {
  workflowId?: string;
  workflowHandle?: string;
  /** Settle only this command. */
  commandId?: string;
  /** What you found out on the site. Leave out to have the page checked again. */
  verdict?: Verdict;
}
