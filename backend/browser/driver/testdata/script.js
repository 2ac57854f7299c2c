// A page script that lets tests look at the isolated world.
{
  const elements = [];
  const roots = new Set();
  const find = (selector) => [document, ...roots].map((root) => root.querySelector(selector)).find(Boolean);
  const adopt = (element) => elements.push(element);
  const methods = {
    echo: (value) => value,
    never: () => new Promise(() => (globalThis.waiting = true)),
    fail: () => Promise.reject(new Error("no such luck")),
    global: (name) => typeof globalThis[name],
    text: (selector) => find(selector)?.value ?? find(selector)?.textContent ?? null,
    ref: (selector) => adopt(find(selector)),
    idOf: (ref) => elements[ref - 1].id,
    focus: (selector) => find(selector).focus(),
    drawn: () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve(true)))),
    corner(ref) {
      const { x, y } = elements[ref - 1].getBoundingClientRect();
      return { x, y };
    },
    centre(selector) {
      const { x, y, width, height } = find(selector).getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    },
  };
  if (!Object.hasOwn(globalThis, "bobby")) {
    Object.defineProperty(globalThis, "bobby", {
      value: {
        call: async (method, args) => JSON.stringify((await methods[method](JSON.parse(args))) ?? null),
        adopt,
        element: (ref) => elements[ref - 1],
        addClosedRoot: (root) => roots.add(root),
      },
    });
  }
}
