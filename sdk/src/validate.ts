import { InvalidInputError } from "./errors.js";
import { MAX_FORM_FIELDS, MAX_INTENT_PURPOSE_BYTES } from "./wire.js";

const utf8 = new TextEncoder();

function assertText(value: unknown, field: string): asserts value is string {
  if (typeof value !== "string" || value.trim() === "") throw new InvalidInputError(field, "must be a non-empty string");
}

/** Throws unless `purpose` is 1 to {@link MAX_INTENT_PURPOSE_BYTES} bytes of UTF-8, and not all white space. */
export function assertIntentPurpose(purpose: unknown, field = "purpose"): asserts purpose is string {
  assertText(purpose, field);
  if (utf8.encode(purpose).length > MAX_INTENT_PURPOSE_BYTES) {
    throw new InvalidInputError(field, `must be at most ${MAX_INTENT_PURPOSE_BYTES} bytes of UTF-8`);
  }
}

/** Throws unless there are 1 to {@link MAX_FORM_FIELDS} fields, each with a name of its own and a purpose. */
export function assertFields(fields: readonly { name: string; purpose: string }[] | undefined): void {
  if (!fields?.length || fields.length > MAX_FORM_FIELDS) {
    throw new InvalidInputError("fields", `must hold 1 to ${MAX_FORM_FIELDS} fields`);
  }
  fields.forEach(({ name, purpose }, index) => {
    assertText(name, `fields[${index}].name`);
    const first = fields.findIndex((field) => field.name === name);
    if (first < index) throw new InvalidInputError(`fields[${index}].name`, `must be unique, but repeats fields[${first}].name`);
    assertIntentPurpose(purpose, `fields[${index}].purpose`);
  });
}

/** Throws unless `value` can be a header. `fetch` would otherwise quote it in its own error. */
export function assertHeaderValue(value: unknown, field: string, maxLength: number): asserts value is string {
  if (typeof value !== "string" || value.length > maxLength || !/^[ -~]+$/.test(value)) {
    throw new InvalidInputError(field, `must be 1 to ${maxLength} printable ASCII characters`);
  }
}
