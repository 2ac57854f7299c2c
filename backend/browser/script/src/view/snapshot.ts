// The whole document as an accessibility tree, and as forms.
import { elementOf } from "../refs";
import { allControls, controls, usable } from "../see/controls";
import { formOf } from "../see/form";
import { nameOf } from "../see/name";
import { isField, roleOf } from "../see/role";
import { isShown } from "../see/shown";
import { squeeze } from "../see/strings";
import { lineOf } from "../see/text";
import { elementsIn } from "../see/walk";
import { childNodesOf, parentOf } from "../tree";
import { type Control, controlsOf, FULL } from "./control";

const CONTAINERS = /^(main|navigation|banner|contentinfo|complementary|search|form|region|dialog|alertdialog|alert|status|group|radiogroup|table|grid|tablist|tabpanel|menu|menubar|tree|listbox)$/;
const LEAVES = /^(heading|img|progressbar|meter)$/;
const MOST_FORM_CONTROLS = 400;

export function snapshot({ ref, maxNodes }: { ref?: number; maxNodes: number }) {
  const root = ref ? elementOf(ref) : (document.body as Element | null);
  const interactive = new Set(allControls());
  const structured = new Set<Element>();
  for (const element of root ? elementsIn(root) : []) {
    if (!interactive.has(element) && !CONTAINERS.test(roleOf(element)) && !LEAVES.test(roleOf(element))) continue;
    for (let above = parentOf(element); above && !structured.has(above); above = parentOf(above)) structured.add(above);
  }

  const nodes: Control[] = [];
  let line = "";
  const endLine = (depth: number) => {
    const text = squeeze(line);
    line = "";
    if (text) nodes.push({ target: { role: "text" }, label: text, depth });
  };
  const add = (control: Control | undefined, depth: number) => {
    // A label that is followed by its control would say the same thing twice.
    if (squeeze(line) === control?.target.accessibleName) line = "";
    endLine(depth);
    if (control) nodes.push({ ...control, depth });
  };
  const visit = (element: Element, depth: number): void => {
    if (nodes.length > maxNodes) return;
    const role = roleOf(element);
    const container = CONTAINERS.test(role) && !(element instanceof HTMLSelectElement);
    if (!container && (interactive.has(element) || (LEAVES.test(role) && !structured.has(element)))) {
      if (usable(element) && (role !== "img" || nameOf(element))) add(controlsOf([element], FULL)[0], depth);
      return;
    }
    const { display, visibility, opacity } = getComputedStyle(element);
    if (display === "none" || opacity === "0") return;
    const block = !/^(inline|contents|table-cell)/.test(display);
    if (container && !isShown(element)) return;
    if (container) add({ target: { role, accessibleName: nameOf(element) || undefined } }, depth);
    else if (block) endLine(depth);
    const inner = container ? depth + 1 : depth;
    if (!structured.has(element)) line += ` ${lineOf(element)} `;
    else {
      const readable = visibility === "visible" && (display === "contents" || isShown(element)) && !(element instanceof HTMLDetailsElement && !element.open);
      for (const child of childNodesOf(element)) {
        if (child instanceof Element) visit(child, inner);
        else if (child instanceof Text && readable) line += child.data;
      }
    }
    if (block || container) endLine(inner);
  };
  if (root) visit(root, 0);
  endLine(0);
  return { title: document.title, nodes: nodes.slice(0, maxNodes), truncated: nodes.length > maxNodes };
}

export function forms() {
  const all = controls().filter((each) => isField(each) || (roleOf(each) === "button" && formOf(each)));
  const byForm = new Map<Element | null, Element[]>();
  for (const control of all.slice(0, MOST_FORM_CONTROLS)) byForm.set(formOf(control), [...(byForm.get(formOf(control)) ?? []), control]);
  // Fields outside any form are sent by buttons outside any form.
  byForm.get(null)?.push(...controls().filter((each) => roleOf(each) === "button" && !isField(each) && !formOf(each)).slice(0, 10));
  return {
    forms: [...byForm].map(([form, members]) => ({
      name: form ? nameOf(form) || (form.getAttribute("name") ?? form.getAttribute("id") ?? "") : "",
      controls: controlsOf(members, FULL),
    })),
    truncated: all.length > MOST_FORM_CONTROLS,
  };
}
