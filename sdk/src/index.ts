export * from "./client.js";
export * from "./envelopes.js";
export * from "./errors.js";
export * from "./evidence.js";
export type { ClientOptions, RequestOptions, WriteOptions } from "./transport.js";
export { assertIntentPurpose } from "./validate.js";
export * from "./wire.js";
export type {
  Condition as WaitCondition,
  Envelope as CommandEnvelope,
  ExtractValue as ExtractValueKind,
  Target as IntentHints,
  Target as TargetSpec,
  Wait as WaitForCommand,
} from "./wire.js";
