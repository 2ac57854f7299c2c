import type { KeyboardEvent } from "react";
import { call } from "../../api/call";
import type { Gesture } from "../../api/types.gen";

const mostAtOnce = 500;

/** Sends gestures in order, one call at a time. Moves that pile up meanwhile become the last one. */
export class GestureQueue {
  private waiting: Gesture[] = [];
  private sending: Promise<void> | undefined;
  private readonly sessionId: string;
  private readonly report: (error: Error | null) => void;

  constructor(sessionId: string, report: (error: Error | null) => void) {
    this.sessionId = sessionId;
    this.report = report;
  }

  add(gesture: Gesture): void {
    const last = this.waiting.at(-1);
    if (gesture.kind === "wheel" && last?.kind === "wheel") {
      last.deltaX = (last.deltaX ?? 0) + (gesture.deltaX ?? 0);
      last.deltaY = (last.deltaY ?? 0) + (gesture.deltaY ?? 0);
    } else {
      if (gesture.kind === "move" && last?.kind === "move") this.waiting.pop();
      this.waiting.push(gesture);
    }
    this.sending ??= this.send();
  }

  async drained(): Promise<void> {
    await this.sending;
  }

  private async send(): Promise<void> {
    while (this.waiting.length > 0) {
      try {
        await call("TakeOverInput", { sessionId: this.sessionId, gestures: this.waiting.splice(0, mostAtOnce) });
        this.report(null);
      } catch (error) {
        this.report(error as Error);
      }
    }
    this.sending = undefined;
  }
}

const namedKeys = /^(Enter|Tab|Escape|Backspace|Delete|Home|End|Page(Up|Down)|Arrow(Up|Down|Left|Right))$/;

/** The gesture of a key press, or nothing for one that the window's own text input turns into a paste. */
export function keyGesture(event: KeyboardEvent): Gesture | undefined {
  const { key } = event;
  const character = /^.$/u.test(key);
  const pastes = (event.ctrlKey || event.metaKey) && key.toLowerCase() === "v";
  if (event.nativeEvent.isComposing || pastes || !(character || namedKeys.test(key))) return undefined;
  // A character already says what Shift, AltGr or a Mac's Option made of it.
  const plain = character && (event.getModifierState("AltGraph") || !(event.ctrlKey || event.metaKey));
  const modifiers = plain ? [] : (["Alt", "Control", "Meta", "Shift"] as const).filter((each) => event.getModifierState(each));
  return { kind: "key", text: key, modifiers };
}
