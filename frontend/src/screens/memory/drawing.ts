import type { ElementDefinition, StylesheetJson } from "cytoscape";
import type { TreeNode } from "./tree";

const columnWidths = [150, 126, 112, 150];
const columnGap = 30;
const rowHeight = 34;
const rootId = "root";
const rootWidth = 14;
const longBranch = 14 * rowHeight;

/** The graph's extent with every level open. Framing this leaves room for whatever is opened next. */
export const fullExtent = {
  left: -rootWidth / 2,
  width: columnWidths.reduce((sum, width) => sum + columnGap + width, rootWidth),
};

/** Lays the tree out from left to right, one column per level, in a single pass. */
export function elementsOf(sites: TreeNode[]): ElementDefinition[] {
  const elements: ElementDefinition[] = [];
  let rows = 0;

  function place(nodes: TreeNode[], parent: string, depth: number, left: number): number {
    const width = columnWidths[depth] ?? 0;
    const heights = nodes.map((node) => {
      const y =
        node.children.length > 0 ? place(node.children, node.id, depth + 1, left + width + columnGap) : rows++ * rowHeight;
      elements.push(
        {
          group: "nodes",
          data: { id: node.id, label: labelOf(node, width), width },
          classes: classesOf(node),
          position: { x: left + width / 2, y },
        },
        { group: "edges", data: { id: `to${node.id}`, source: parent, target: node.id } },
      );
      if (depth === 0 && node.children.length > 0) rows += 0.4;
      return y;
    });
    // A parent heads a long branch, whose middle would be out of view.
    const [first, last] = [heights[0] ?? 0, heights.at(-1) ?? 0];
    return last - first > longBranch ? first : (first + last) / 2;
  }

  const y = place(sites, rootId, 0, columnGap + rootWidth / 2);
  return [
    { group: "nodes", data: { id: rootId, label: "", width: rootWidth }, classes: "root", position: { x: 0, y } },
    ...elements,
  ];
}

const characterWidth = 6.9;

/** Cuts the name rather than the count that says how much a closed node holds. */
function labelOf(node: TreeNode, width: number): string {
  const suffix = node.open === false ? `  +${node.size.toLocaleString()}` : "";
  const room = Math.floor(width / characterWidth) - suffix.length;
  const characters = [...node.label];
  return (characters.length > room ? `${characters.slice(0, room - 1).join("")}…` : node.label) + suffix;
}

function classesOf(node: TreeNode): string {
  return node.kind === "site" && node.site.problem ? "site damaged" : node.kind;
}

/** The graph's style, in the colours of the theme now on the document. */
export function stylesheet(): StylesheetJson {
  const theme = getComputedStyle(document.body);
  const colour = (name: string) => theme.getPropertyValue(`--${name}`).trim();
  const tinted = (selector: string, name: string) => ({
    selector,
    style: { "background-color": colour(name), "border-color": colour(name) },
  });
  return [
    { selector: "core", style: { "active-bg-opacity": 0 } as never },
    {
      selector: "node",
      style: {
        shape: "round-rectangle",
        width: "data(width)",
        height: 26,
        label: "data(label)",
        color: colour("text"),
        "font-family": "Inter Variable, sans-serif",
        "font-size": 12,
        "text-valign": "center",
        "text-wrap": "ellipsis",
        "text-max-width": "data(width)",
        "background-opacity": 0.13,
        "border-width": 1,
        "border-opacity": 0.6,
        "overlay-opacity": 0,
      },
    },
    ...["site", "page", "form", "control", "more"].map((kind) => tinted(`.${kind}`, `node-${kind}`)),
    tinted(".damaged", "bad"),
    tinted(".root", "node-profile"),
    { selector: ".root", style: { shape: "ellipse", height: rootWidth, "background-opacity": 1, events: "no" } },
    { selector: ".site", style: { "font-weight": 600 } },
    { selector: ".more", style: { "border-style": "dashed", "background-opacity": 0, color: colour("muted") } },
    { selector: "node.chosen", style: { "border-width": 2.5, "border-opacity": 1, "background-opacity": 0.28 } },
    {
      selector: "edge",
      style: {
        width: 1.25,
        "line-color": colour("line-strong"),
        "curve-style": "round-taxi",
        "taxi-direction": "rightward",
        "taxi-turn-min-distance": 2,
        events: "no",
      },
    },
    { selector: "edge.chosen", style: { width: 2, "line-color": colour("accent"), "z-index": 1 } },
  ];
}
