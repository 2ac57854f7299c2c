// Reading a widget back, by the way that it was operated.
import { isTextField } from "../act/kind";
import { readingOf, type Reading } from "../act/read";
import { outlastTimers } from "../act/timers";
import { elementOf, liveElement } from "../refs";
import { squeeze } from "../see/strings";
import { visibleText } from "../see/text";
import { editorIn } from "./cell";
import { chipsOf, shownBy, tokensOf } from "./chips";
import { endsOf, segmentsOf } from "./date";
import { listsFiles } from "./files";
import { selectedIn } from "./options";
import { partsOf, valueOf } from "./parts";
import { handlesOf } from "./slider";
import type { Way } from "./survey";

interface Field {
  ref: number;
  way: Way | "calendar";
}

const valuesNow = (elements: Element[]) => elements.map((each) => each.ariaValueNow ?? "");

function choiceIn(element: Element) {
  const { backing } = partsOf(element);
  return {
    items: shownBy(element),
    chips: chipsOf(element).map(({ label }) => label),
    tokens: tokensOf(element),
    stored: backing && isTextField(backing) ? backing.value : undefined,
    held: backing instanceof HTMLSelectElement ? selectedIn(backing).filter(({ value }) => value !== "") : undefined,
  };
}

function readAs(element: Element, way: Field["way"]): Reading {
  if (way === "list") {
    // A box that only filters may be required and empty while its widget holds a choice.
    return { kind: "combobox", text: valueOf(element), checked: false, mixed: false, validity: { valid: true }, ...choiceIn(element) };
  }
  const reading = readingOf(element);
  switch (way) {
    case "slider":
      return { ...reading, items: valuesNow(handlesOf(element)) };
    case "stepper":
      return { ...reading, text: element.ariaValueNow ?? "" };
    case "segments":
      return { ...reading, items: valuesNow(segmentsOf(element).map(({ segment }) => segment)) };
    case "calendar":
      return { ...reading, items: [valueOf(element)], text: endsOf(element).map((each) => valueOf(each) || squeeze(visibleText(each))).join(" ~ ") };
    case "files":
      return { ...reading, checked: listsFiles(element) };
    case "cell":
      return { ...reading, text: valueOf(editorIn(element) ?? element) || visibleText(element) };
    default:
      return reading;
  }
}

export function read({ ref, way }: Field): Reading {
  return readAs(elementOf(ref), way);
}

/** Reads controls again after the page's timers and its next frame, when an app that rejects an edit has undone it. */
export async function reread({ fields }: { fields: Field[] }): Promise<(Reading | null)[]> {
  await outlastTimers();
  return fields.map(({ ref, way }) => {
    const element = liveElement(ref);
    return element ? readAs(element, way) : null;
  });
}
