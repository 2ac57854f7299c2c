// Handing files to an input or a drop zone, and seeing what the page made of them.
import { kindOf } from "../act/kind";
import { announce } from "../act/set";
import { afterFrame } from "../act/timers";
import { elementOf, hold, liveElement, refOf } from "../refs";
import { roleOf } from "../see/role";
import { visibleText } from "../see/text";
import { queryAll, rootsIn } from "../see/walk";
import { closest, descendants, elementAt } from "../tree";
import { leadsAway, rectOf } from "./parts";

const namesIn = (input: Element) => (input instanceof HTMLInputElement ? [...(input.files ?? [])].map(({ name }) => name) : []);

/** How the element takes files: through an input, by a press that opens a chooser, or only as a drop. */
export function viewUpload({ ref }: { ref: number }): { input: number; pressable: boolean; zone: boolean } {
  const element = elementOf(ref);
  const label = closest(element, (each) => each instanceof HTMLLabelElement);
  const inputs = [element, label instanceof HTMLLabelElement ? label.control : null, ...descendants(element, () => true)].filter((each) => each && kindOf(each) === "file");
  // A second input is there to choose a folder.
  const [input, ...others] = [...new Set(inputs)].filter((each) => each === element || !each?.hasAttribute("webkitdirectory"));
  return { input: input && !others.length ? refOf(input) : 0, pressable: !leadsAway(element), zone: !/^(button|link)$/.test(roleOf(element)) };
}

export function viewFileInput({ ref }: { ref: number }): { multiple: boolean; accept: string } {
  const { multiple, accept } = elementOf(ref) as HTMLInputElement;
  return { multiple, accept };
}

/** An input of no document, which reads the files for a drop or for a look at their types. */
export function spareFileInput(): number {
  return hold(Object.assign(document.createElement("input"), { type: "file", multiple: true }));
}

export function fileTypes({ ref }: { ref: number }): string[] {
  return [...((elementOf(ref) as HTMLInputElement).files ?? [])].map(({ type }) => type);
}

export async function dropFiles({ ref, from }: { ref: number; from: number }): Promise<void> {
  const zone = elementOf(ref);
  const dataTransfer = new DataTransfer();
  for (const file of (elementOf(from) as HTMLInputElement).files ?? []) dataTransfer.items.add(file);
  const { x, y, width, height } = rectOf(zone);
  const at = { clientX: x + width / 2, clientY: y + height / 2 };
  for (const type of ["dragenter", "dragover", "drop"]) {
    // A zone may raise a sheet to catch the drop once the drag has entered.
    const target = type === "dragenter" ? zone : (elementAt(at.clientX, at.clientY) ?? zone);
    target.dispatchEvent(new DragEvent(type, { ...at, dataTransfer, bubbles: true, cancelable: true, composed: true }));
    await afterFrame();
  }
}

export function clearFiles({ ref }: { ref: number }): void {
  const element = elementOf(ref) as HTMLInputElement;
  element.value = "";
  announce(element, "input", "change");
}

const linesShown = () => visibleText(document.documentElement).split("\n");
const previews = () => queryAll("img[src^='blob:'],img[src^='data:']").map((each) => each.getAttribute("src")?.slice(-64) ?? "");
// An uploader may keep its complaint for when the pointer is over the file.
const complaints = () => queryAll("[class*=error i]").filter((each) => each.checkVisibility() && each.childElementCount < 3).map((each) => each.textContent.trim());

const mentionsOf = (name: string) => rootsIn(document).reduce((count, root) => count + ((root instanceof Document ? root.body : root).textContent.split(name).length - 1), 0);

/** What the page showed before each control was handed its files. */
const uploads = new WeakMap<Element, { lines: string[]; previews: string[]; complaints: string[]; mentions: [string, number][]; input?: Element }>();
let latest: Element | undefined;

export function watchUpload({ ref, input, names }: { ref: number; input: number; names: string[] }): void {
  // The press that opened a chooser may have taken its menu item away.
  latest = liveElement(ref) ?? document.body;
  const mentions = names.map((name): [string, number] => [name, mentionsOf(name)]);
  uploads.set(latest, { lines: linesShown(), previews: previews(), complaints: complaints(), mentions, input: liveElement(input) });
}

/** Whether the page names or pictures each of the files, as it did not before. */
export function listsFiles(control: Element): boolean {
  const upload = uploads.get(control);
  return upload !== undefined && (upload.mentions.every(([name, count]) => mentionsOf(name) > count) || added(previews(), upload.previews).length >= upload.mentions.length);
}

function added(now: string[], before: string[]): string[] {
  const left = new Map<string, number>();
  for (const text of before) left.set(text, (left.get(text) ?? 0) + 1);
  return now.filter((text) => text && (left.set(text, (left.get(text) ?? 0) - 1).get(text) ?? 0) < 0);
}

/** What the page has shown since the files were handed over; null in another document. */
export function readUpload() {
  const upload = latest && uploads.get(latest);
  if (!latest || !upload) return null;
  return {
    held: upload.input?.isConnected ? namesIn(upload.input) : [],
    lines: added(linesShown(), upload.lines).slice(0, 200),
    listed: listsFiles(latest),
    complaints: added(complaints(), upload.complaints),
  };
}
