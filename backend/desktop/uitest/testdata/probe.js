// Stands where Wails' own script does, and lets a test read the window as a person would.

// The window's policy forbids fetch, so a call travels as a module that exports its reply.
let calls = 0;
async function Call(op, input) {
  const query = new URLSearchParams({ op, input: JSON.stringify(input), n: calls++ });
  return (await import(`/call?${query}`)).default;
}
window.go = { main: { App: { Call } } };

const faults = [];
addEventListener("securitypolicyviolation", (event) => faults.push(`the policy refused ${event.violatedDirective}`));
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));

const front = () => document.querySelector("dialog[open]") ?? document.body;
const captionOf = (element) => element.labels?.[0] ?? (element.role === "treeitem" ? element.querySelector(".grow") : element);
const nameOf = (element) => (element.ariaLabel ?? captionOf(element).textContent).trim();

function control(name, kinds = "button, input, select, [role=treeitem]") {
  const ready = (element) => !element.disabled && element.ariaDisabled !== "true";
  return [...front().querySelectorAll(kinds)].find((element) => nameOf(element) === name && ready(element));
}

const graph = () => document.querySelector(".graph-canvas")?._cyreg?.cy;

window.probe = {
  faults,
  control,
  text: () => front().innerText,
  focused: () => nameOf(document.activeElement),
  centre(name) {
    const element = control(name);
    if (!element) return null;
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  },
  graph,
  nodeCentre(label) {
    const node = graph()?.nodes().toArray().find((candidate) => candidate.data("label").startsWith(label));
    if (!node) return null;
    const canvas = graph().container().getBoundingClientRect();
    return { x: canvas.x + node.renderedPosition("x"), y: canvas.y + node.renderedPosition("y") };
  },
  async audit(theme, onlyColours) {
    await import("/axe.js");
    document.documentElement.dataset.theme = theme;
    await Promise.allSettled(document.getAnimations().filter(({ animationName }) => animationName !== "spin").map(({ finished }) => finished));
    const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"], ...(onlyColours && { runOnly: ["color-contrast", "link-in-text-block"] }) });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}: ${failureSummary}`));
  },
};
