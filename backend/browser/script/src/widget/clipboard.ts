// Pasting into an editor and copying from it, by events alone: the system's clipboard is never touched.
import { noteField } from "../act/focus";
import { isTextField } from "../act/kind";
import { reachField } from "../act/reach";
import { textOf } from "../act/read";
import { afterFrame } from "../act/timers";
import { elementOf, refOf } from "../refs";
import { isSensitive } from "../see/state";
import { contains, focusedElement } from "../tree";

function send(element: Element, type: "paste" | "copy", text: string): ClipboardEvent {
  const clipboardData = new DataTransfer();
  // Firefox makes a DataTransfer of its own from these two.
  const init = { clipboardData, dataType: "text/plain", data: text, bubbles: true, cancelable: true, composed: true };
  clipboardData.setData("text/plain", text);
  const event = new ClipboardEvent(type, init);
  element.dispatchEvent(event);
  return event;
}

/** Offers the text to the focused editor, and says whether it took it. A paste is not indented or completed as typing is. */
export async function paste({ ref, text }: { ref: number; text: string }): Promise<boolean> {
  const editor = elementOf(ref);
  if (!contains(editor, focusedElement())) return false;
  // Some editors let the paste go on into a holder of their own, and move it in from there a moment later.
  const observer = new MutationObserver(() => undefined);
  observer.observe(editor, { childList: true, subtree: true });
  const taken = send(editor, "paste", text).defaultPrevented || observer.takeRecords().length > 0;
  observer.disconnect();
  if (taken) await afterFrame();
  return taken;
}

/** Enters many lines into an editor that no script runs, in one edit. */
export function insertLines({ ref, text }: { ref: number; text: string }): boolean {
  if (!contains(elementOf(ref), focusedElement())) return false;
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("  ", " &nbsp;");
  return document.execCommand("insertHTML", false, escaped.replace(/\r?\n/g, "<br>"));
}

/** The editor's selection as its own model has it, with the lines that it does not draw. */
export function copy({ ref }: { ref: number }): string {
  const editor = elementOf(ref);
  const event = send(editor, "copy", "");
  if (event.defaultPrevented) return event.clipboardData?.getData("text/plain") ?? "";
  return isTextField(editor) ? editor.value.slice(editor.selectionStart ?? 0, editor.selectionEnd ?? 0) : textOf(editor);
}

export function viewCodeField({ ref }: { ref: number }) {
  const editor = elementOf(ref);
  noteField(editor);
  return { ...reachField(editor), origin, sensitive: isSensitive(editor) };
}

/** Gives the editor the focus, and returns the key that its shortcuts go with, or "" if it would not take it. */
export function focusEditor({ ref }: { ref: number }): string {
  const editor = elementOf(ref);
  if (editor instanceof HTMLElement) editor.focus({ preventScroll: true });
  if (!contains(editor, focusedElement())) return "";
  return navigator.userAgent.includes("Mac OS") ? "Meta" : "Control";
}

/** The editor that this frame is there for, or 0. */
export function framedEditor(): number {
  const editor = document.querySelector("[contenteditable]:not([contenteditable=false])");
  return editor ? refOf(editor) : 0;
}
