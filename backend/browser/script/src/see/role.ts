// ARIA roles, explicit or implied by the markup.
import { closest, parentOf } from "../tree";
import { roles } from "../words";
import { memo } from "./memo";

const words = (list: string) => new Set(list.split(" "));

const ariaRoles = words(
  "alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox " +
    "complementary contentinfo definition dialog document feed figure form grid gridcell group heading img link list " +
    "listbox listitem log main marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation note " +
    "option paragraph progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator " +
    "slider spinbutton status switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem",
);

const pairs = (list: string) => new Map(list.split(" ").map((pair) => pair.split(":") as [string, string]));

const tagRoles = pairs(
  "article:article aside:complementary blockquote:blockquote button:button caption:caption dd:definition details:group " +
    "dialog:dialog dt:term fieldset:group figure:figure form:form h1:heading h2:heading h3:heading h4:heading h5:heading " +
    "h6:heading hr:separator li:listitem main:main menu:list meter:meter nav:navigation ol:list optgroup:group " +
    "option:option output:status p:paragraph progress:progressbar search:search summary:button table:table td:cell " +
    "textarea:textbox time:time tr:row ul:list",
);

// Dates, colours and passwords have no ARIA role; they take text, so they count as text boxes.
const inputRoles = pairs(
  "button:button checkbox:checkbox file:button hidden: image:button number:spinbutton radio:radio range:slider " +
    "reset:button search:searchbox submit:button",
);

export const fieldRoles = new Set([...roles.text, ...roles.choice, ...roles.tick]);
const pressRoles = new Set([...roles.press, ...roles.menuTick, "option"]);
const nativeControls = words("a button input select textarea");
const sectioning = words("article aside main nav section");

/** The element's role, or "" when it has none. */
export const roleOf = memo((element: Element): string => {
  const declared = element.getAttribute("role");
  if (declared) {
    for (const role of declared.toLowerCase().split(/\s+/)) {
      if (ariaRoles.has(role)) return role;
      if (role === "image") return "img";
      if ((role === "none" || role === "presentation") && !nativeControls.has(element.localName)) return "";
    }
  }
  return isEditor(element) ? "textbox" : impliedRole(element);
});

function impliedRole(element: Element): string {
  const tag = element.localName;
  switch (tag) {
    case "a":
    case "area":
      return element.hasAttribute("href") ? "link" : "";
    case "input":
      return inputRole(element as HTMLInputElement);
    case "select":
      return (element as HTMLSelectElement).multiple || (element as HTMLSelectElement).size > 1 ? "listbox" : "combobox";
    case "img":
      return element.getAttribute("alt") === "" ? "" : "img";
    case "th":
      return headsRow(element) ? "rowheader" : "columnheader";
    case "section":
      return element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby") ? "region" : "";
    case "header":
    case "footer":
      if (closest(parentOf(element), (each) => sectioning.has(each.localName))) return "";
      return tag === "header" ? "banner" : "contentinfo";
    default:
      return tagRoles.get(tag) ?? "";
  }
}

function inputRole(input: HTMLInputElement): string {
  const role = inputRoles.get(input.type) ?? "textbox";
  return (role === "textbox" || role === "searchbox") && input.hasAttribute("list") ? "combobox" : role;
}

function headsRow(cell: Element): boolean {
  const scope = cell.getAttribute("scope");
  return scope ? scope.startsWith("row") : cell.nextElementSibling?.localName === "td";
}

/** Whether it is the outermost element of a contenteditable region. */
export function isEditor(element: Element): boolean {
  return (
    element.hasAttribute("contenteditable") &&
    element instanceof HTMLElement &&
    element.isContentEditable &&
    !element.parentElement?.isContentEditable
  );
}

/** Whether it is part of what someone wrote in an editor. */
export function isWritten(element: Element): boolean {
  return element instanceof HTMLElement && element.isContentEditable && !isEditor(element);
}

/** Whether it holds a value: text, a choice, a tick or files. */
export function isField(element: Element): boolean {
  if (element instanceof HTMLInputElement) return !/^(button|hidden|image|reset|submit)$/.test(element.type);
  const tag = element.localName;
  if (tag === "select" || tag === "textarea") return true;
  const role = roleOf(element);
  return fieldRoles.has(role) || (role === "button" && element.getAttribute("aria-haspopup") === "listbox");
}

/** Whether its role says that it is there to be pressed. */
export function isPressable(element: Element): boolean {
  return pressRoles.has(roleOf(element));
}

/** Whether it has the address of another document, unlike a link that is there for its script. */
export function isRealLink(element: Element): boolean {
  return !/^(#|javascript:|$)/.test(element.getAttribute("href") ?? "");
}

/** Whether it is a checkbox, a radio or a switch. */
export function isTick(element: Element): boolean {
  return roles.tick.includes(roleOf(element));
}

export function isHeading(element: Element): boolean {
  return roleOf(element) === "heading";
}
