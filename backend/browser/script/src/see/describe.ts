// Elements as the ranker sees them. A description never holds what was typed.
import { refOf } from "../refs";
import { closest, parentOf } from "../tree";
import { codeBoxes } from "./boxes";
import { captionOf, fieldsUnder, sharedCaptionOf } from "./caption";
import { columnOf, groupsOf, headingTexts, landmarkOf } from "./context";
import { optionsWith, radiosOf, togglesIn } from "./controls";
import { type Target, testIdAttributes } from "./find";
import { formKeyOf, formOf, formTextOf, isInFilledForm, scopeOf, submits } from "./form";
import { type Hiding, hidingOf } from "./hidden";
import { hooksOf, iconOf, tipOf } from "./icon";
import { isBehindModal } from "./modal";
import { labelsOf, labelText, nameOf } from "./name";
import { isEditor, isField, roleOf } from "./role";
import { isShown, standInOf } from "./shown";
import { isDisabled, isReadOnly, isSensitive } from "./state";
import { attributesOf, clip, hasWords, squeeze } from "./strings";
import { targetOf } from "./target";
import { lineOf } from "./text";
import { isDrawnList, nativeFields } from "./unmarked";
import { referencedBy, rootOf, styleOf } from "./walk";

/** resolve.Candidate, which documents each field. */
export interface Candidate {
  ref: number;
  target: Target;
  role: string;
  name: string;
  form?: string;
  disabled?: boolean;
  readOnly?: boolean;
  sensitive?: boolean;
  behindModal?: boolean;
  inFilledForm?: boolean;
  obstruction?: number;
  hidden?: Hiding;

  type?: string;
  label?: string;
  caption?: string;
  placeholder?: string;
  description?: string;
  autocomplete?: string;
  ids?: string;
  classes?: string;
  icon?: string;
  hooks?: string;
  href?: string;
  options?: string[];
  maxLength?: number;
  submits?: boolean;
  unfocusable?: boolean;
  opens?: boolean;
  current?: boolean;
  empty?: boolean;
  fontSize?: number;
  bold?: boolean;

  sharedCaption?: string;
  groups?: string[];
  headings?: string[];
  column?: string;
  landmark?: string;
  scope?: number;
  scopeText?: string;

  text?: string;
  prefix?: string;
  level?: number;
  struck?: boolean;
}

const idAttributes = ["name", "id", ...testIdAttributes, "formcontrolname", "ng-model", "itemprop", "rel"];
const mostOptions = 60;

/** `drawnTypeOf` gives the type of an element that is to count as a field, although its markup does not say so. */
export function describe(elements: Element[], drawnTypeOf?: (element: Element) => string | undefined): Candidate[] {
  return elements.map((element) => describeAs(element, drawnTypeOf?.(element)));
}

/** What a command needs to know of a control that has no rival, and so is not ranked. */
export function describeAlone(element: Element): Candidate {
  return withoutBlanks(identityOf(element));
}

function identityOf(element: Element): Candidate {
  const form = formOf(element);
  const field = isField(element);
  return {
    ref: refOf(element),
    target: targetOf(element),
    role: roleOf(element),
    name: nameOf(element),
    form: form ? formKeyOf(form) : "",
    type: field ? typeOf(element) : "",
    ids: idsOf(element),
    autocomplete: clip(element.getAttribute("autocomplete") ?? "", 80),
    submits: submits(element),
    disabled: isDisabled(element),
    readOnly: field && isReadOnly(element),
    sensitive: field && isSensitive(element),
    behindModal: isBehindModal(element),
  };
}

function describeAs(element: Element, drawnType = nativeFields().has(element) ? "select" : ""): Candidate {
  const scope = scopeOf(element);
  return withoutBlanks({
    ...identityOf(element),
    inFilledForm: isInFilledForm(element),
    hidden: hidingOf(element),
    groups: groupsOf(element),
    headings: headingTexts(element),
    column: columnOf(element),
    landmark: landmarkOf(element),
    scope: scope ? refOf(scope) : 0,
    scopeText: scope ? formTextOf(scope) : "",
    ...(isField(element) ? fieldTraits(element) : drawnType ? { ...fieldTraits(element), type: drawnType } : pressTraits(element)),
  });
}

// Empty fields are most of a description, and each costs time on its way out of the browser.
export function withoutBlanks(candidate: Candidate): Candidate {
  const kept: Record<string, unknown> = { role: candidate.role, name: candidate.name };
  for (const key in candidate) {
    const value = candidate[key as keyof Candidate];
    if (Array.isArray(value) ? value.length : value) kept[key] = value;
  }
  return kept as unknown as Candidate;
}

export function idsOf(element: Element): string {
  const root = rootOf(element);
  // A web component's host carries what its page knows it by.
  const host = root instanceof ShadowRoot ? ` ${attributesOf(root.host, ["name", "id", "label"])}` : "";
  return clip((attributesOf(element, idAttributes) + host).trim(), 200);
}

function fieldTraits(field: Element): Partial<Candidate> {
  const boxes = codeBoxes(field);
  const native = nativeFields().get(field);
  const label = labelShownFor(field) || (native ? labelShownFor(native) : "");
  const standIn = isShown(field) ? null : standInOf(field);
  const description = referencedBy(field, "aria-describedby").map(lineOf).join(" ");
  return {
    type: boxes ? "boxes" : typeOf(field),
    ids: `${idsOf(field)} ${native ? idsOf(native) : ""}`.trim(),
    label: label === nameOf(field) ? "" : clip(label, 200),
    caption: label ? "" : (standIn && typeOf(field) === "file" ? clip(lineOf(standIn), 100) : "") || hostLabelOf(field) || captionOf(field),
    sharedCaption: sharedCaptionFor(field, boxes),
    placeholder: clip(attributesOf(field, ["placeholder", "aria-placeholder", "data-placeholder"]), 120),
    description: clip(`${field.getAttribute("title") ?? ""} ${description}`.trim(), 120),
    classes: clip(`${field.getAttribute("class") ?? ""} ${wrapperMarks(field)}`.trim(), 200),
    options: optionsOf(native ?? field),
    maxLength: boxes?.length ?? Math.min(Math.max(Math.trunc(Number(field.getAttribute("maxlength"))) || 0, 0), 1e6),
    unfocusable: field.getAttribute("tabindex") === "-1" && roleOf(field) !== "radio" && !standIn,
    icon: standIn ? iconOf(standIn) : "",
    opens: opens(field) || (field.matches("[aria-autocomplete=list], [aria-autocomplete=both]") && field.ariaMultiLine === "false"),
  };
}

function labelShownFor(field: Element): string {
  return labelText(field) || squeeze(labelsOf(field).map((each) => (each.querySelector("textarea, select") ? "" : each.textContent)).join(" "));
}

/** Whether it says that it opens a menu, a list or a section. */
export function opens(element: Element): boolean {
  return element.matches("summary, [aria-expanded], [aria-haspopup]:not([aria-haspopup=false])");
}

/** The label of the web component whose only field this is. */
function hostLabelOf(field: Element): string {
  const root = rootOf(field);
  return root instanceof ShadowRoot && fieldsUnder(root.host) === 1 ? clip(labelText(root.host), 100) : "";
}

function sharedCaptionFor(field: Element, boxes: Element[] | null): string {
  const members = boxes ?? optionsWith(field);
  if (!members) return sharedCaptionOf(field);
  const holder = closest(field, (each) => fieldsUnder(each) >= members.length);
  const first = members[0] ?? field;
  // Members that share their parent with other fields are headed by what comes before the first.
  const start = closest(first, (each) => parentOf(each) === holder);
  return sharedCaptionOf(holder ?? field, members.length) || (start ? captionOf(start) : "");
}

function typeOf(field: Element): string {
  if (field instanceof HTMLInputElement) return field.type;
  if (field instanceof HTMLSelectElement) return "select";
  if (field instanceof HTMLTextAreaElement) return "textarea";
  if (isEditor(field)) return "editor";
  return field.getAttribute("aria-haspopup") === "listbox" ? "select" : "";
}

/** The ids and classes of the wrappers that hold this field and no other. */
function wrapperMarks(field: Element): string {
  const marks: string[] = [];
  for (let at = parentOf(field); at && marks.length < 2 && fieldsUnder(at) === 1 && !formOf(field)?.isSameNode(at); at = parentOf(at)) {
    marks.push(attributesOf(at, ["id", "class", "data-testid"]));
  }
  return marks.join(" ");
}

function optionsOf(field: Element): string[] {
  let labels: string[] = [];
  if (field instanceof HTMLSelectElement) labels = [...field.options].slice(0, mostOptions).map((option) => option.label);
  else if (roleOf(field) === "radiogroup") labels = radiosOf(field).slice(0, mostOptions).map(nameOf);
  else if (roleOf(field) === "listbox") labels = [...field.querySelectorAll("[role=option]")].slice(0, mostOptions).map(nameOf);
  return labels.map((label) => clip(label, 40));
}

function pressTraits(element: Element): Partial<Candidate> {
  const name = nameOf(element);
  const shown = clip(hidingOf(element) ? squeeze(element.textContent) : lineOf(element), 200);
  const address = element.getAttribute("href") ?? (submits(element) ? formOf(element)?.getAttribute("action") : "") ?? "";
  return {
    type: element.getAttribute("type") === "reset" ? "reset" : element.hasAttribute("aria-pressed") ? "toggle" : plainTypeOf(element),
    label: shown === name ? "" : shown,
    description: tipOf(element),
    classes: clip(element.getAttribute("class") ?? "", 160),
    icon: iconOf(element),
    hooks: hooksOf(element),
    href: address.startsWith("data:") ? "" : clip(address, 600),
    opens: opens(element),
    current: element.matches("[aria-selected=true], [aria-current]:not([aria-current=false])"),
    ...emphasisOf(element),
  };
}

function plainTypeOf(element: Element): string {
  const isText = /^(cell|listitem|paragraph|)$/.test(roleOf(element)) && hasWords(element.textContent) && styleOf(element).cursor.match(/^(auto|default|text)$/);
  return isText && !element.matches("a, li[title], [tabindex], [onclick], [draggable=true], [aria-haspopup], [aria-expanded]") ? "plain" : "";
}

export function emphasisOf(element: Element): Partial<Candidate> {
  const { fontSize, fontWeight } = styleOf(element);
  return { fontSize: Math.round(parseFloat(fontSize)), bold: Number(fontWeight) > 450 };
}

/** Like describe, but a radio or checkbox stands for the one choice that its group is. */
export function describeChoices(elements: Element[]): Candidate[] {
  return elements.map((element) => {
    const toggles = togglesIn(element);
    const candidate = describeAs(element, toggles.length || isDrawnList(element) ? "select" : undefined);
    if (toggles.length) return { ...candidate, options: toggles.slice(0, mostOptions).map((each) => clip(nameOf(each), 40)) };
    const members = optionsWith(element);
    if (!members) return candidate;
    const options = members.slice(0, mostOptions).map((member) => clip(nameOf(member) || captionOf(member), 40));
    const fieldset = closest(element, (each) => /^(radio)?group$/.test(roleOf(each)));
    const name = fieldset && fieldsUnder(fieldset) === members.length ? nameOf(fieldset) : "";
    const role = candidate.role === "radio" ? "radiogroup" : "group";
    return { ...candidate, role, name, label: "", caption: name ? "" : (candidate.sharedCaption ?? ""), options };
  });
}
