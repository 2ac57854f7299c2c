// The controls of this document that were submitted, so that one is known again under another name or address.
import { formOf, submits } from "../see/form";
import { nameOf } from "../see/name";
import { attributesOf } from "../see/strings";

const MOST_SUBMITS = 16;

/** `activation` is the runtime's own name for the submit, handed back unread. */
let submitted: { control: WeakRef<Element>; form?: WeakRef<Element>; sends: string; activation: unknown }[] = [];

const formSentBy = (control: Element) => (submits(control) ? formOf(control) : null);
const sentBy = (control: Element) => `${nameOf(control)} ${attributesOf(control, ["name", "value", "formaction"])}`;

export function noteSubmit(control: Element, activation: unknown): void {
  const form = formSentBy(control);
  const others = submitted.filter((each) => JSON.stringify(each.activation) !== JSON.stringify(activation));
  submitted = [...others, { control: new WeakRef(control), form: form ? new WeakRef(form) : undefined, sends: sentBy(control), activation }].slice(-MOST_SUBMITS);
}

/** The submits by this element, by its twin in the same form, or by the form's only button before it was drawn anew. */
export function earlierSubmits(control: Element): unknown[] {
  const form = submitted.length ? formSentBy(control) : null;
  const isOnlySender = () => [...(form?.querySelectorAll("button, input") ?? [])].every((each) => each === control || !submits(each));
  return submitted
    .filter((each) => each.control.deref() === control || (form && each.form?.deref() === form && (each.sends === sentBy(control) || isOnlySender())))
    .map((each) => each.activation);
}
