import { TransportError } from "./errors.js";
import { messages } from "./sse.js";
import { Transport, type ClientOptions, type RequestOptions, type WriteOptions } from "./transport.js";
import type {
  Checkpoint,
  CheckpointRequest,
  Envelope,
  Event,
  Events,
  OpenedPage,
  Outcome,
  Recovery,
  RememberedSite,
  Routine,
  RoutineRunRequest,
  RoutineSave,
  RuntimeInfo,
  Session,
  SessionCreate,
  WorkflowRecover,
} from "./wire.js";

/** A question to memory about one page. */
export type ContextQuestion = { description: string } & ({ sessionId: string; pageId: string } | { workflowHandle: string });

/** Stands in a stream where events were lost, because the cursor was older than what is kept. */
export interface EventGap {
  kind: "gap";
}

/** A stored file, such as a screenshot. */
export interface Artifact {
  mediaType: string;
  bytes: Uint8Array;
}

const segment = encodeURIComponent;

/**
 * Calls a bobby runtime over HTTP.
 *
 * A command that ran resolves to its outcome, whatever the status. Anything else rejects with a
 * `BobbyError`, or with the reason of an aborted signal. No request is ever sent twice.
 */
export class BrowserRuntimeClient {
  readonly #transport: Transport;

  constructor(options: ClientOptions) {
    this.#transport = new Transport(options);
  }

  /** The runtime's version and limits, and this token's capabilities. */
  runtimeInfo(options?: RequestOptions): Promise<RuntimeInfo> {
    return this.#transport.json({ ...options, path: "/v1/runtime" });
  }

  /** Opens a session. It ends on {@link closeSession} or after idling. */
  createSession(body: SessionCreate = {}, options?: WriteOptions): Promise<Session> {
    return this.#post("/v1/sessions", body, options);
  }

  /** This principal's sessions. */
  listSessions(options?: RequestOptions): Promise<Session[]> {
    return this.#transport.json({ ...options, path: "/v1/sessions" });
  }

  /** Ends a session and its pages. */
  closeSession(sessionId: string, options?: RequestOptions): Promise<Outcome> {
    return this.#transport.json({ ...options, method: "DELETE", path: `/v1/sessions/${segment(sessionId)}` });
  }

  /** Opens a page. Its `status` and `evidence` are those of loading `url`. */
  async openPage(body: { sessionId: string; url?: string }, options?: WriteOptions): Promise<OpenedPage & { sessionId: string }> {
    return { ...(await this.#post<OpenedPage>("/v1/pages", body, options)), sessionId: body.sessionId };
  }

  /** Runs an intent or a primitive. After `needsReconciliation`, do not submit it again: see {@link recover}. */
  submit(envelope: Envelope, options?: WriteOptions): Promise<Outcome> {
    return this.#post("/v1/commands", envelope, options);
  }

  /** Asks memory where a control is. A `hit` has a `target`. */
  contextAsk(question: ContextQuestion, options?: RequestOptions): Promise<Outcome> {
    return this.#transport.json({ ...options, path: "/v1/context/ask", query: question });
  }

  /** All that memory keeps about a site, named by its key, domain or URL. */
  contextSite(site: string, { profile, signal }: RequestOptions & { profile?: string } = {}): Promise<RememberedSite> {
    return this.#transport.json({ signal, path: `/v1/context/site/${segment(site)}`, query: { profile } });
  }

  /** One page of this principal's events. Pass its `cursor` as `after` to read on. */
  readEvents(query: { after?: number; limit?: number } = {}, options?: RequestOptions): Promise<Events> {
    return this.#transport.json({ ...options, path: "/v1/events", query });
  }

  /**
   * This principal's events as they happen, until the loop is left or the signal aborts.
   * A lost connection throws; start again with the last event's `cursor` as `after`.
   */
  async *streamEvents(query: { after?: number } = {}, options?: RequestOptions): AsyncGenerator<Event | EventGap, void> {
    const call = { ...options, path: "/v1/events", query: { ...query, stream: 1 } };
    const body = await this.#transport.read(call, (response) => response.body);
    try {
      for await (const { event, data } of body ? messages(body) : []) {
        yield event === "gap" ? { kind: "gap" } : (JSON.parse(data) as Event);
      }
      throw new TransportError("the runtime ended the event stream; it may have stopped, or the token may have been revoked");
    } catch (cause) {
      throw this.#transport.explain(cause, options?.signal);
    }
  }

  /** Writes the checkpoint that a boundary command with `autoCheckpoint: false` demands. */
  saveCheckpoint(body: CheckpointRequest, options?: WriteOptions): Promise<Checkpoint> {
    return this.#post("/v1/checkpoints", body, options);
  }

  /** A workflow's submits, and what became of them. */
  recoveryStatus(workflowId: string, options?: RequestOptions): Promise<Recovery> {
    return this.#transport.json({ ...options, path: `/v1/recovery/${segment(workflowId)}` });
  }

  /** Settles a workflow's unsettled submits: by `verdict`, or else by looking at the page again. */
  recover(workflowId: string, body: Pick<WorkflowRecover, "commandId" | "verdict"> = {}, options?: WriteOptions): Promise<Outcome> {
    return this.#post(`/v1/recovery/${segment(workflowId)}`, body, options);
  }

  /** Saves a workflow's completed steps as a routine. The outcome's `inputs` are what a run must supply. */
  saveRoutine(body: RoutineSave, options?: WriteOptions): Promise<Outcome> {
    return this.#post("/v1/routines", body, options);
  }

  /** Runs a routine once. What it extracted is in the evidence of its `steps`. */
  runRoutine(name: string, body: RoutineRunRequest = {}, options?: WriteOptions): Promise<Outcome> {
    return this.#post(`/v1/routines/${segment(name)}/run`, body, options);
  }

  /** This principal's routines, or those that start on the site of `url`. */
  listRoutines(query: { url?: string } = {}, options?: RequestOptions): Promise<Routine[]> {
    return this.#transport.json({ ...options, path: "/v1/routines", query });
  }

  /** The file that an `artifactId` names. */
  readArtifact(artifactId: string, options?: RequestOptions): Promise<Artifact> {
    return this.#transport.read({ ...options, path: `/v1/artifacts/${segment(artifactId)}` }, async (response) => ({
      mediaType: response.headers.get("content-type") ?? "application/octet-stream",
      bytes: new Uint8Array(await response.arrayBuffer()),
    }));
  }

  #post<T>(path: string, body: object, options?: WriteOptions): Promise<T> {
    return this.#transport.json({ ...options, method: "POST", path, body });
  }
}
