// What the owner typed during a take-over, which no agent may read afterwards.
import { isTextField, kindOf } from "../act/kind";
import { isSensitive, markSensitive } from "../sensitive";
import { focusedElement } from "../tree";

// Fields that are sensitive only because the owner typed in them.
const masked = new WeakSet<Element>();

/** Masks the focused field from now on. Secret says whether it was one for a password, a code or a card already. */
export function concealFocused(): { value: string; secret: boolean } {
  const field = focusedElement();
  if (!field || kindOf(field) !== "text") return { value: "", secret: false };
  const secret = !masked.has(field) && isSensitive(field);
  if (!secret) masked.add(field);
  markSensitive(field);
  return { value: isTextField(field) ? field.value : "", secret };
}

export function pixelScale(): number {
  return devicePixelRatio;
}
