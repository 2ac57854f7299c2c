import type { Code, Failure } from "./wire.js";

/** Anything that this package throws, except the reason of an aborted signal. */
export class BobbyError extends Error {
  override name = "BobbyError";
}

/** An argument was refused here, and nothing was sent. The message never repeats the value. */
export class InvalidInputError extends BobbyError {
  override name = "InvalidInputError";
  readonly code = "invalidRequest" satisfies Code;

  constructor(
    readonly field: string,
    problem: string,
  ) {
    super(`${field} ${problem}`);
  }
}

/** The runtime refused the request before it ran. A command that ran and failed is an outcome instead. */
export class RequestRefusedError extends BobbyError {
  override name = "RequestRefusedError";
  readonly code: Code;
  readonly retryable: boolean;
  /** What to do next. */
  readonly repair: string;

  constructor(
    /** The HTTP status. */
    readonly status: number,
    failure: Failure,
    /** Set when the runtime said how long to wait. */
    readonly retryAfterMs?: number,
  ) {
    super(`${failure.message}; ${failure.repair}`);
    this.code = failure.code;
    this.retryable = failure.retryable;
    this.repair = failure.repair;
  }
}

/**
 * No usable answer came back, so the request may or may not have run.
 * Send a command again only under the same idempotency key.
 */
export class TransportError extends BobbyError {
  override name = "TransportError";
}
