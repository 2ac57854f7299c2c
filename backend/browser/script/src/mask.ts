// What a screenshot must not show.
import type { Box } from "./act/frames";
import { queryAll } from "./see/walk";
import { isSensitive } from "./sensitive";

const valueOf = (field: Element) => (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement ? field.value : field.textContent) ?? "";
const fields = () => queryAll("input,textarea,select,[contenteditable]");

function texts(): Text[] {
  return queryAll(":not(script,style,noscript,textarea)").flatMap((element) => [...element.childNodes].filter((node) => node instanceof Text));
}

/** Every value and text of the document, for Go to say which of them hold a secret. */
export function heldTexts(): string[] {
  return [...new Set([...fields().map(valueOf), ...texts().map((text) => text.data)])].filter((text) => text.trim() !== "");
}

/** Where the sensitive fields that hold something are drawn, and whatever holds one of the secret texts. */
export function sensitiveBoxes({ secretTexts }: { secretTexts: string[] | null }) {
  const secret = new Set(secretTexts);
  const hidden = (field: Element) => valueOf(field) !== "" && (secret.has(valueOf(field)) || isSensitive(field)) && field.checkVisibility();
  const areas = fields().filter(hidden).map((field) => field.getBoundingClientRect());
  for (const text of secret.size > 0 ? texts() : []) {
    if (!secret.has(text.data)) continue;
    const range = new Range();
    range.selectNode(text);
    areas.push(...range.getClientRects());
  }
  const boxes: Box[] = areas.map(({ x, y, width, height }) => ({ x, y, width, height }));
  return { boxes, viewport: { scrollX, scrollY, scale: devicePixelRatio } };
}
