// Reading a control back.
import { codeBoxes } from "../see/boxes";
import { isEditor } from "../see/role";
import { chosenIn } from "../widget/options";
import { isChecked, isTextField, type Kind, kindOf } from "./kind";
import { type Validity, validityOf } from "./validity";

export interface Reading {
  kind: Kind;
  text: string;
  checked: boolean;
  /** Partly checked, which is neither state. */
  mixed: boolean;
  /** Selected options, the pieces of text that a combobox shows, file names, or what each code box holds. */
  items: string[];
  validity: Validity;
}

/** An editor's text, a line for each block. innerText would double the breaks between paragraphs. */
function editorText(editor: Element): string {
  const lines = [""];
  const breakLine = () => lines.at(-1) && lines.push("");
  const add = (node: Node): void => {
    if (node instanceof Text) lines.push((lines.pop() ?? "") + node.data);
    if (!(node instanceof HTMLElement)) return;
    const { display } = getComputedStyle(node);
    if (display === "none" || node.matches("[data-slate-placeholder],[aria-hidden=true]")) return;
    if (node.localName === "br") lines.push("");
    const block = !display.startsWith("inline");
    if (block) breakLine();
    node.childNodes.forEach(add);
    if (block) breakLine();
  };
  editor.childNodes.forEach(add);
  return lines.join("\n").replace(/[\u200b\ufeff]/g, "").replaceAll("\u00a0", " ").replace(/\n+$/, "");
}

export function textOf(element: Element): string {
  const boxes = codeBoxes(element);
  if (boxes) return boxes.map((box) => box.value).join("");
  if (isTextField(element)) return element.value;
  return isEditor(element) ? editorText(element) : "";
}

export function readingOf(element: Element): Reading {
  const kind = kindOf(element);
  const files = element instanceof HTMLInputElement && element.files ? [...element.files].map(({ name }) => name) : undefined;
  return {
    kind,
    text: kind === "text" || kind === "picker" ? textOf(element) : "",
    checked: isChecked(element),
    mixed: element.matches("[aria-checked=mixed],[aria-pressed=mixed],[type=checkbox]:indeterminate"),
    items: files ?? codeBoxes(element)?.map((box) => box.value) ?? chosenIn(element),
    validity: validityOf(element),
  };
}
