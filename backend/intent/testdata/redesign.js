// Picks a control of the page, changes the page around it as a redesign would, and tells which element was then acted on.
window.redesign = (seed) => {
  let state = seed;
  const random = (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  const oneOf = (list) => list[random(list.length)];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const made = (html) => document.createRange().createContextualFragment(html).firstElementChild;
  const isFree = (each) => {
    each.scrollIntoView({ block: "center" });
    const box = each.getBoundingClientRect();
    return box.width > 4 && !each.matches(":disabled, [aria-disabled=true]") && !each.readOnly && each.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  };
  const textsIn = (element) => [element, ...element.querySelectorAll("*")].flatMap((each) => [...each.childNodes]).filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

  const sorts = ["input:is(:not([type]), [type=text], [type=email], [type=tel], [type=search]), textarea", "button, input[type=submit]", "a[href]"];
  const control = oneOf(oneOf(sorts.map((sort) => all(sort).slice(0, 60).filter(isFree)).filter((list) => list.length)) ?? []);
  if (!control) return null;
  control.setAttribute("data-picked", "");
  const isField = control.matches(sorts[0]);
  const [href, words] = [control.getAttribute("href"), control.textContent];
  const sameLinks = href?.length > 1 ? all("a").filter((each) => each.getAttribute("href") === href && each.textContent === words) : [];

  // The control with its label, and whatever else belongs to it alone.
  let unit = control;
  while (!unit.parentElement.matches("body, form, tr") && unit.parentElement.querySelectorAll("a, button, input, select, textarea").length === 1) unit = unit.parentElement;
  const parts = [...[...(control.labels ?? [])].filter((label) => !unit.contains(label)), unit];

  const synonyms = [
    [/e-?mail( address)?/i, "E-mail address"], [/first name/i, "Given name"], [/last name/i, "Surname"], [/(tele)?phone( number)?/i, "Contact number"],
    [/(zip|postal)( code)?/i, "Postcode"], [/city/i, "Town"], [/company/i, "Organisation"], [/user ?name/i, "Login name"], [/sign in|log ?in/i, "Log on"],
    [/sign up|register/i, "Create account"], [/submit/i, "Send"], [/save/i, "Apply changes"], [/search/i, "Find"], [/continue/i, "Next"],
    [/delete/i, "Remove"], [/edit/i, "Modify"], [/cancel/i, "Discard"], [/add/i, "New"],
  ];
  function reworded(text) {
    const [pattern, other] = synonyms.find(([each]) => each.test(text)) ?? [];
    return pattern ? text.replace(pattern, other) : isField ? `Your ${text.trim().toLowerCase()}` : `${text.trim()} now`;
  }
  // Half the strangers are called nearly what the control is.
  const called = ((isField ? control.labels[0]?.textContent : words) ?? "").replace(/[<&]/g, "").trim();
  const nameFrom = (near, far) => oneOf(called && random(2) ? near : far);
  const stranger = () =>
    isField
      ? made(`<label>${nameFrom([`Previous ${called}`, `${called} of a friend`], ["Voucher", "Fax", "Referred by", "Nickname", "VAT number"])} <input class="${control.className}"></label>`)
      : made(`<${control.localName === "a" ? 'a href="/elsewhere"' : "button"} class="${control.className}">${nameFrom([`${called} later`, `${called} for everyone`], ["Delete account", "Report a problem", "Upgrade to Premium", "Save as draft", "Start over", "Unsubscribe"])}`);

  const changes = {
    moved() {
      const [first, form] = [unit.parentElement.firstElementChild, control.form];
      if (unit.matches("td, li") || !form || control.closest("tr")) unit.parentElement[parts.includes(first) ? "append" : "prepend"](...parts);
      else form[oneOf(["append", "prepend"])](...parts);
    },
    renamed() {
      const holders = isField ? [...control.labels] : [control];
      for (const holder of holders) for (const text of textsIn(holder).slice(0, 1)) text.data = reworded(text.data);
      for (const name of ["aria-label", "placeholder", "title", ...(control.type === "submit" && control.localName === "input" ? ["value"] : [])]) {
        if (control.getAttribute(name)) control.setAttribute(name, reworded(control.getAttribute(name)));
      }
    },
    restyled() {
      // Rules follow their classes and ids, so that what was hidden stays hidden.
      const suffix = `-x${random(1e4)}`;
      for (const sheet of all("style")) sheet.textContent = sheet.textContent.replace(/[^{}]+\{/g, (selector) => selector.replace(/[.#][a-z][\w-]*/gi, `$&${suffix}`));
      for (const name of ["class", "id", "for", "aria-labelledby", "aria-describedby", "form", "list"]) {
        for (const each of all(`[${name}]`)) each.setAttribute(name, each.getAttribute(name).replace(/\S+/g, `$&${suffix}`));
      }
      const wrapper = made('<span style="display: inline-block; padding: 9px"></span>');
      control.replaceWith(wrapper);
      wrapper.append(control);
    },
    newField: () => parts[0].before(unit.matches("td, li") ? "" : stranger()),
    banner: () => document.body.prepend(made('<aside><h2>Our newsletter</h2><form action="/news"><label>Email <input name="subscriber"></label><button>Submit</button> <button>Sign up</button></form></aside>')),
    removed: () => [control, ...(control.labels ?? [])].forEach((each) => each.remove()),
    replaced() {
      // Inside the label, the stranger would take over the old name.
      (control.closest("label") ?? control).before(stranger());
      changes.removed();
    },
  };

  let acted = null;
  for (const type of ["click", "input"]) {
    const note = (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
      if ((type === "input") === isField) acted = event.target;
    };
    addEventListener(type, note, true);
  }
  window.change = (names) => {
    control.removeAttribute("data-picked");
    for (const name of names) changes[name]();
    return true;
  };
  window.actedOn = () => (!acted ? "nothing" : [control, ...sameLinks].some((each) => each.contains(acted)) ? "it" : acted.outerHTML.slice(0, 200));
  return { isField };
};
