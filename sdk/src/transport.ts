import { BobbyError, InvalidInputError, RequestRefusedError, TransportError } from "./errors.js";
import { assertHeaderValue } from "./validate.js";
import type { Failure } from "./wire.js";

/** Where the runtime is, and who is calling. */
export interface ClientOptions {
  /** What `bobby token create NAME` printed. */
  bearerToken: string;
  /** The `url` of `bobby status`. Default `http://127.0.0.1:7777`. */
  baseUrl?: string | URL;
  /** Replaces the global `fetch`. */
  fetch?: typeof fetch;
}

/** What every call takes. */
export interface RequestOptions {
  /** Aborting rejects the call with the signal's reason, and cancels it in the runtime. */
  signal?: AbortSignal;
}

/** What a call that changes something takes. */
export interface WriteOptions extends RequestOptions {
  /** A repeat under the same key returns the first result, and runs nothing. */
  idempotencyKey?: string;
}

/** One HTTP request. */
export interface Call extends WriteOptions {
  method?: "GET" | "POST" | "DELETE";
  path: string;
  query?: Record<string, string | number | undefined>;
  body?: unknown;
}

/** Sends requests, and turns every way that they can fail into a typed error. It never retries. */
export class Transport {
  readonly #base: URL;
  readonly #bearer: string;
  readonly #fetch: typeof fetch;

  constructor({ bearerToken, baseUrl = "http://127.0.0.1:7777", fetch: send = (...args) => fetch(...args) }: ClientOptions) {
    const bearer = typeof bearerToken === "string" ? bearerToken.trim() : bearerToken;
    assertHeaderValue(bearer, "bearerToken", 1024);
    if (!/^https?:/.test(String(baseUrl)) || !URL.canParse(baseUrl)) {
      throw new InvalidInputError("baseUrl", "must be an http or https URL, such as http://127.0.0.1:7777");
    }
    this.#base = new URL(baseUrl);
    this.#bearer = bearer;
    this.#fetch = send;
  }

  /** The JSON that a request answers with. */
  json<T>(call: Call): Promise<T> {
    return this.read(call, (response) => response.json() as Promise<T>);
  }

  /** What `consume` makes of a successful response. */
  async read<T>(call: Call, consume: (response: Response) => T | Promise<T>): Promise<T> {
    const [url, init] = this.#request(call);
    try {
      const response = await this.#fetch(url, init);
      if (!response.ok) throw await refusal(response);
      return await consume(response);
    } catch (cause) {
      throw this.explain(cause, call.signal);
    }
  }

  /** The error to throw for whatever interrupted a request. */
  explain(cause: unknown, signal?: AbortSignal): unknown {
    if (signal?.aborted) return signal.reason;
    if (cause instanceof BobbyError) return cause;
    return new TransportError(`no usable answer from bobby at ${this.#base.origin}; check \`bobby status\``, { cause });
  }

  #request({ method = "GET", path, query = {}, body, idempotencyKey, signal }: Call): [URL, RequestInit] {
    const url = new URL(path, this.#base);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const headers: Record<string, string> = { authorization: `Bearer ${this.#bearer}` };
    if (body !== undefined) headers["content-type"] = "application/json";
    if (idempotencyKey !== undefined) {
      assertHeaderValue(idempotencyKey, "idempotencyKey", 128);
      headers["idempotency-key"] = idempotencyKey;
    }
    return [url, { method, headers, body: JSON.stringify(body), signal, redirect: "error" }];
  }
}

async function refusal(response: Response): Promise<BobbyError> {
  const body = (await response.json().catch(() => null)) as { error?: Failure } | null;
  if (typeof body?.error?.code !== "string") {
    return new TransportError(`the server answered ${response.status}, but not as bobby would; check baseUrl`);
  }
  const seconds = Number(response.headers.get("retry-after") ?? NaN);
  return new RequestRefusedError(response.status, body.error, Number.isFinite(seconds) ? seconds * 1000 : undefined);
}
