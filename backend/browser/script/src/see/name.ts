// Accessible names, by a walk that visits few nodes.
//
// It follows the accname algorithm as Chromium does, with one departure: a control
// inside a label adds nothing, so a name never carries what was typed or chosen.
import { childNodesOf, closest, parentOf } from "../tree";
import { memo } from "./memo";
import { isEditor, roleOf } from "./role";
import { clip, squeeze } from "./strings";
import { referencedBy, type Root, rootOf, styleOf } from "./walk";

/** Longer names are cut, so that they fit in a target. */
export const maxNameLength = 250;

const namedByContent = new Set(
  ("button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio " +
    "rowheader switch tab term tooltip treeitem").split(" "),
);
const valueRoles = new Set(["combobox", "listbox", "searchbox", "slider", "spinbutton", "textbox"]);
const labelable = new Set(["button", "input", "meter", "output", "progress", "select", "textarea"]);
const captionTags = new Map([["fieldset", "legend"], ["table", "caption"], ["svg", "title"]]);
const buttonDefaults = new Map([["submit", "Submit"], ["reset", "Reset"], ["image", "Submit"], ["button", ""]]);
const silent = new Set(["script", "style", "noscript", "template", "desc"]);

// Reading element.labels instead would search the whole document for each control.
const labelsIn = memo((root: Root) => {
  const labels = new Map<Element, Element[]>();
  for (const label of root.querySelectorAll("label")) {
    const control = label.control;
    if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
  }
  return labels;
});

/** The label elements of a control. */
export function labelsOf(element: Element): Element[] {
  if (!labelable.has(element.localName) && !element.localName.includes("-")) return [];
  return labelsIn(rootOf(element)).get(element) ?? [];
}

interface Walk {
  named: Element;
  /** Inside a hidden element that aria-labelledby points to, hidden nodes count too. */
  withHidden: boolean;
  referenced: boolean;
}

export const nameOf = memo((element: Element): string => {
  // All that is in an invisible control is invisible too, and it keeps its name for when it appears.
  const walk = { named: element, withHidden: element.firstElementChild !== null && styleOf(element).visibility !== "visible", referenced: false };
  const name =
    authoredName(element, walk) ||
    labelText(element) ||
    nativeName(element, walk) ||
    (namedByContent.has(roleOf(element)) ? squeeze(contentOf(element, walk)) : "") ||
    fallbackName(element);
  return clip(squeeze(name), maxNameLength);
});

/** The text of a control's labels, which aria-label may keep out of its name. */
export function labelText(element: Element): string {
  const walk = { named: element, withHidden: false, referenced: false };
  const labels = labelsOf(element);
  const shown = labels.filter(isRendered);
  // A control that is hidden with its label keeps its name, so that it can be waited for.
  return squeeze((shown.length || !labels.length || isRendered(element) ? shown : labels).map((label) => label.getAttribute("aria-label") ?? contentOf(label, walk)).join(" "));
}

function isRendered(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const boxed = closest(element, (each) => styleOf(each).display !== "contents");
  return boxed !== element && boxed !== null && isRendered(boxed);
}

function authoredName(element: Element, walk: Walk): string {
  const sources = walk.referenced ? [] : referencedBy(element, "aria-labelledby");
  const parts = sources.map((source) => {
    const inner = { named: walk.named, withHidden: !isRendered(source), referenced: true };
    if (source !== walk.named) return textOf(source, inner);
    return authoredName(source, inner) || (holdsValue(source) ? labelText(source) : contentOf(source, inner));
  });
  return squeeze(parts.join(" ")) || (element.getAttribute("aria-label")?.trim() ?? "");
}

function nativeName(element: Element, walk: Walk): string {
  const tag = element.localName;
  if (element instanceof HTMLInputElement) {
    const fallback = buttonDefaults.get(element.type);
    if (fallback === undefined) return "";
    if (element.type !== "image") return element.getAttribute("value") ?? fallback;
    return element.alt || element.value || element.title || fallback;
  }
  if (tag === "img" || tag === "area") return element.getAttribute("alt") ?? "";
  if (tag === "option" || tag === "optgroup") return (element as HTMLOptionElement).label;
  const captionTag = captionTags.get(tag);
  const caption = captionTag && [...element.children].find((child) => child.localName === captionTag);
  if (!caption) return "";
  return tag === "svg" ? caption.textContent : squeeze(contentOf(caption, walk));
}

function fallbackName(element: Element): string {
  return ["title", "placeholder", "aria-placeholder"].map((name) => element.getAttribute(name)?.trim()).find(Boolean) ?? "";
}

function holdsValue(element: Element): boolean {
  return element.localName === "textarea" || valueRoles.has(roleOf(element)) || isEditor(element);
}

/** What an element adds to the name of another. */
function textOf(element: Element, walk: Walk): string {
  if (holdsValue(element)) return " ";
  const own = authoredName(element, walk) || nativeName(element, walk);
  if (own) return ` ${own} `;
  const content = contentOf(element, walk);
  const title = content.trim() ? null : element.getAttribute("title");
  return title ? ` ${title} ` : content;
}

function contentOf(element: Element, walk: Walk): string {
  let text = generated(element, "::before");
  for (const child of childNodesOf(element)) {
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element) text += childText(child, walk);
    if (text.length > 20 * maxNameLength) break;
  }
  return text + generated(element, "::after");
}

function childText(child: Element, walk: Walk): string {
  if (child === walk.named || child.localName === "br") return " ";
  if (silent.has(child.localName)) return "";
  const { display, visibility } = styleOf(child);
  const hidden = display === "none" || visibility !== "visible" || child.getAttribute("aria-hidden") === "true";
  if (hidden && !walk.withHidden) return "";
  const text = textOf(child, walk);
  return !walk.withHidden && (display === "inline" || display === "contents") ? text : ` ${text} `;
}

// Asking for a pseudo-element's style is the dearest step of a name. Plain text
// with no class, in a parent with none, is very rarely decorated.
function mayBeDecorated(element: Element): boolean {
  return element.hasAttribute("class") || !element.firstChild || element.localName === "label" || !!parentOf(element)?.hasAttribute("class");
}

function generated(element: Element, pseudo: string): string {
  if (!mayBeDecorated(element)) return "";
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  // An invisible copy of a tab's text keeps room for its bold form.
  if (!content.includes('"') || style.display === "none" || style.visibility !== styleOf(element).visibility) return "";
  // Text after a slash is the alternative to what is drawn.
  const spoken = content.replace(/url\("(?:[^"\\]|\\.)*"\)/g, "").split(/(?<=^|")\s*\/ (?=")/).at(-1) ?? "";
  return [...spoken.matchAll(/"((?:[^"\\]|\\.)*)"/g)].map((match) => match[1]?.replace(/\\(["\\])/g, "$1")).join("");
}
