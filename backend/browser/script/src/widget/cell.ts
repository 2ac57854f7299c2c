// A grid's cell, or other text that turns into a field when it is clicked.
import { kindOf } from "../act/kind";
import { elementOf, liveElement, refOf } from "../refs";
import { isDrawn } from "../see/shown";
import { descendants, focusedElement } from "../tree";
import { isTypable, rectOf } from "./parts";

const isEditing = (element: Element) => (isTypable(element) || /^(select|picker|combobox)$/.test(kindOf(element))) && isDrawn(element);

/** The field that the cell has opened, inside it or over it. */
export function editorIn(cell: Element): Element | undefined {
  const focused = focusedElement();
  const [a, b] = [rectOf(focused ?? cell), rectOf(cell)];
  const isOver = a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;
  return focused && isEditing(focused) && isOver ? focused : descendants(cell, isEditing)[0];
}

let place: DOMRect | undefined;

export function cellEditor({ ref }: { ref: number }): number {
  const editor = editorIn(elementOf(ref));
  place = rectOf(elementOf(ref));
  return editor ? refOf(editor) : 0;
}

/** The cell's field, or one that has taken the place of text which the page removed or hid. */
export function editorInPlace({ ref }: { ref: number }): number {
  const cell = liveElement(ref);
  const own = cell && editorIn(cell);
  if (own) return refOf(own);
  const focused = focusedElement();
  return place && focused && isEditing(focused) && Math.abs(rectOf(focused).top - place.top) < 40 ? refOf(focused) : 0;
}

/** Whether the page shows this text where the edited text stood. */
export function showsInPlace({ text }: { text: string }): boolean {
  const hit = place && document.elementFromPoint(place.left + 4, place.top + place.height / 2);
  return hit instanceof HTMLElement && hit.innerText.trim() === text.trim();
}
