import type { RememberedControl, RememberedForm, RememberedPage, RememberedSite, SiteSummary } from "../../api/types.gen";
import { count, shortAddress, words } from "../../format";

/** A node's place: site, page pattern, form key and control id, as far down as the node is. */
export type Path = readonly string[];

/** What a node stands for. "More" stands for the siblings that are not drawn yet. */
export type Subject =
  | { kind: "site"; site: SiteSummary; challenge: string | undefined }
  | { kind: "page"; page: RememberedPage }
  | { kind: "form"; form: RememberedForm }
  | { kind: "control"; control: RememberedControl }
  | { kind: "more"; shown: number };

/** The part of memory that is on screen. The graph and the list draw the same nodes. */
export type TreeNode = Subject & {
  id: string;
  path: Path;
  label: string;
  /** How many controls lie beneath. */
  size: number;
  /** Undefined for a node that cannot be opened. */
  open?: boolean;
  children: TreeNode[];
};

/** How the owner has unfolded the tree, by node id. */
export interface Unfolding {
  opened: ReadonlyMap<string, boolean>;
  limits: ReadonlyMap<string, number>;
  selected: Path | undefined;
  search: string;
}

// Drawing a bounded number of siblings is what keeps a thousand sites, or thousands of records, smooth.
const siblingsAtFirst = 24;
// A branch starts open when all of it fits on a screen.
const screenful = 18;

export function idOf(path: Path): string {
  return JSON.stringify(path);
}

/** The sites to draw, most recently used first, and whether each is open. */
export function chooseSites(sites: SiteSummary[], unfolding: Unfolding): { site: SiteSummary; open: boolean }[] {
  const recentFirst = sites.toSorted((a, b) => (b.lastVerifiedDay ?? "").localeCompare(a.lastVerifiedDay ?? ""));
  let records = 0;
  return firstOf(recentFirst, (site) => site.site, [], unfolding).map((site, index) => {
    const fits = index === 0 || records + site.records <= screenful;
    records += site.records;
    return { site, open: !site.problem && (unfolding.opened.get(idOf([site.site])) ?? fits) };
  });
}

export function buildTree(sites: SiteSummary[], contents: ReadonlyMap<string, RememberedSite>, unfolding: Unfolding): TreeNode[] {
  const nodes = chooseSites(sites, unfolding).map(({ site, open }): TreeNode => {
    const path = [site.site];
    const content = open ? contents.get(site.site) : undefined;
    const pages = content?.pages ?? [];
    const roomy = sum(pages, pageSize) <= screenful || pages.length === 1;
    return {
      kind: "site",
      site,
      challenge: content?.challenge,
      ...place(path, shortAddress(site.site), site.records),
      open: site.problem ? undefined : open,
      children: branch(
        pages,
        (page) => page.pattern,
        path,
        unfolding,
        (page, at) => pageNode(page, at, roomy, unfolding),
      ),
    };
  });
  return withMore(nodes, sites.length, []);
}

function pageNode(page: RememberedPage, path: Path, roomy: boolean, unfolding: Unfolding): TreeNode {
  const open = unfolding.opened.get(idOf(path)) ?? roomy;
  const size = pageSize(page);
  const fits = size <= screenful || page.forms.length === 1;
  const children = open
    ? branch(
        page.forms,
        (form) => form.key,
        path,
        unfolding,
        (form, at) => formNode(form, at, fits, unfolding),
      )
    : [];
  return { kind: "page", page, ...place(path, page.pattern, size), open, children };
}

function formNode(form: RememberedForm, path: Path, roomy: boolean, unfolding: Unfolding): TreeNode {
  const open = unfolding.opened.get(idOf(path)) ?? roomy;
  const children = open ? branch(form.controls, (control) => control.id, path, unfolding, controlNode) : [];
  return { kind: "form", form, ...place(path, form.key || "Outside forms", form.controls.length), open, children };
}

function controlNode(control: RememberedControl, path: Path): TreeNode {
  const name = control.name ?? (control.kind ? words(control.kind) : `Unnamed ${control.role}`);
  return {
    kind: "control",
    control,
    ...place(path, control.ordinal ? `${name} (${(control.ordinal + 1).toString()})` : name, 0),
    children: [],
  };
}

function place(path: Path, label: string, size: number) {
  return { id: idOf(path), path, label, size };
}

function branch<T>(
  items: T[],
  keyOf: (item: T) => string,
  parent: Path,
  unfolding: Unfolding,
  toNode: (item: T, path: Path) => TreeNode,
): TreeNode[] {
  const nodes = firstOf(items, keyOf, parent, unfolding).map((item) => toNode(item, [...parent, keyOf(item)]));
  return withMore(nodes, items.length, parent);
}

/** The first few siblings, and the one that leads to the selection wherever it stands. */
function firstOf<T>(items: T[], keyOf: (item: T) => string, parent: Path, { limits, selected }: Unfolding): T[] {
  const limit = limits.get(idOf(parent)) ?? siblingsAtFirst;
  const selectedKey = selected && parent.every((key, depth) => key === selected[depth]) ? selected[parent.length] : undefined;
  return items.filter((item, index) => index < limit || keyOf(item) === selectedKey);
}

function withMore(nodes: TreeNode[], total: number, parent: Path): TreeNode[] {
  if (nodes.length === total) return nodes;
  const label = `${count(total - nodes.length, "more", "more")}…`;
  return [...nodes, { kind: "more", shown: nodes.length, id: `more${idOf(parent)}`, path: parent, label, size: 0, children: [] }];
}

function pageSize(page: RememberedPage): number {
  return sum(page.forms, (form) => form.controls.length);
}

function sum<T>(items: T[], measure: (item: T) => number): number {
  return items.reduce((total, item) => total + measure(item), 0);
}

export interface Placed {
  node: TreeNode;
  parent: TreeNode | undefined;
  depth: number;
}

/** Every node in reading order. */
export function flatten(nodes: TreeNode[], parent?: TreeNode, depth = 0): Placed[] {
  return nodes.flatMap((node) => [{ node, parent, depth }, ...flatten(node.children, node, depth + 1)]);
}
