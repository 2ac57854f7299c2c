// Handing files to an input or a drop zone, and seeing what the page made of them.
import { kindOf } from "../act/kind";
import { announce } from "../act/set";
import { afterFrame } from "../act/timers";
import { elementOf, hold, refOf } from "../refs";
import { roleOf } from "../see/role";
import { visibleText } from "../see/text";
import { queryAll } from "../see/walk";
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

let upload: { lines: string[]; previews: string[]; complaints: string[]; input?: Element } | undefined;

export function watchUpload({ ref }: { ref: number }): void {
  upload = { lines: linesShown(), previews: previews(), complaints: complaints(), input: ref ? elementOf(ref) : undefined };
}

function added(now: string[], before: string[]): string[] {
  const left = new Map<string, number>();
  for (const text of before) left.set(text, (left.get(text) ?? 0) + 1);
  return now.filter((text) => text && (left.set(text, (left.get(text) ?? 0) - 1).get(text) ?? 0) < 0);
}

/** What the page has shown since the files were handed over; null in another document. */
export function readUpload() {
  if (!upload) return null;
  return {
    held: upload.input?.isConnected ? namesIn(upload.input) : [],
    lines: added(linesShown(), upload.lines).slice(0, 200),
    previews: added(previews(), upload.previews).length,
    complaints: added(complaints(), upload.complaints),
  };
}
