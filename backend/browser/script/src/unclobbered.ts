// A form's fields hide the form's own members: with <input name="parentNode">, form.parentNode is that input.
// build/tools/bundle.ts passes x through here in every `x.member` and `const { member } = x`. It cannot reach a
// parameter that is taken apart, so do not write `({ id }) =>` for an element.

const Form = HTMLFormElement;

/** Takes members from the prototype, where a field cannot stand in for them. */
const ownMembers: ProxyHandler<HTMLFormElement> = {
  get(form, name) {
    const member: unknown = Reflect.get(Form.prototype, name, form);
    return typeof member === "function" ? (member.bind(form) as unknown) : member;
  },
  set: (form, name, value) => Reflect.set(Form.prototype, name, value, form),
};

/** Firefox shows this world a form's own members anyway, and is slow to tell what kind a node is. */
function fieldsHideMembers(): boolean {
  const create = (tag: string) => document.createElementNS("http://www.w3.org/1999/xhtml", tag);
  const form = create("form");
  form.appendChild(create("input")).setAttribute("name", "localName");
  return form.localName !== "form";
}

export const unclobbered = fieldsHideMembers() ? (node: unknown) => (node instanceof Form ? new Proxy(node, ownMembers) : node) : (node: unknown) => node;
