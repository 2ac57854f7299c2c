// What wait conditions look at. The matching of text is done outside the page.
import { liveElement } from "../refs";
import { findAll, type Target } from "../see/find";
import { isField } from "../see/role";
import { isShown, isUsable } from "../see/shown";
import { isDisabled, isSensitive } from "../see/state";
import { visibleText } from "../see/text";
import { contains } from "../tree";
import { readingOf } from "./read";
import { aftermath, isFresh } from "./watch";

const MAX_PROBED = 5000;

/** The visible text under `root` that was written after the watched click. */
function freshText(root: Element): string[] {
  if (!aftermath) return [visibleText(root)];
  return [...aftermath.written.keys()].flatMap((node) => {
    const holder = node instanceof Element ? node : node.parentElement;
    if (!holder?.isConnected || !isShown(holder)) return [];
    if (node instanceof Text) return contains(root, holder) ? node.data : [];
    if (contains(holder, root)) return visibleText(root);
    return contains(root, holder) ? visibleText(holder) : [];
  });
}

function valuesOf(element: Element): string[] {
  if (!isField(element)) return [visibleText(element)];
  const { kind, text, checked, items } = readingOf(element);
  if (kind === "checkbox" || kind === "radio") return [String(checked)];
  if (element instanceof HTMLSelectElement) return [element.value, ...items];
  return kind === "text" || kind === "picker" ? [text] : items;
}

interface Probe {
  /** Absent for the whole page. */
  target?: Target;
  read?: "text" | "value";
  /** Read only what was written after the watched click. */
  freshOnly?: boolean;
}

export function probe({ target, read, freshOnly }: Probe) {
  const root = document.body as Element | null;
  // An ordinal counts only what can be used, as it does in every other target.
  const found = target ? findAll(target, { hidden: !read && target.ordinal === undefined }) : root ? [root] : [];
  return found.slice(0, MAX_PROBED + (target?.ordinal ?? 0)).map((element) => {
    const sensitive = read === "value" && isSensitive(element);
    const texts = () => (read === "value" ? valuesOf(element) : freshOnly ? freshText(element) : [visibleText(element)]);
    return {
      shown: !target || isUsable(element),
      disabled: isDisabled(element),
      fresh: freshOnly && isFresh(element),
      sensitive,
      texts: read && !sensitive ? texts() : [],
    };
  });
}

export function stillShown({ ref }: { ref: number }): boolean {
  const element = liveElement(ref);
  return element !== undefined && isShown(element);
}
