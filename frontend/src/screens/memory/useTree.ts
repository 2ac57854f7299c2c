import { keepPreviousData, useQueries, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { readOptions } from "../../api/hooks";
import type { RememberedSite } from "../../api/types.gen";
import { buildTree, chooseSites, flatten, idOf, type Path, type TreeNode, type Unfolding } from "./tree";

const folded: Unfolding = { opened: new Map(), limits: new Map(), selected: undefined, search: "" };

/** A profile's memory as a tree, which loads a site only once it is opened. */
export function useTree(profile: string) {
  const [unfolding, setUnfolding] = useState(folded);
  const change = (changes: Partial<Unfolding>) => setUnfolding((before) => ({ ...before, ...changes }));

  const search = unfolding.search.trim();
  const list = useQuery({
    ...readOptions("ContextList", { profile, search }),
    placeholderData: keepPreviousData,
  });
  const sites = list.data?.sites;
  const { contents, error } = useQueries({
    queries: chooseSites(sites ?? [], unfolding)
      .filter(({ open }) => open)
      .map(({ site }) => readOptions("ContextShow", { profile, site: site.site, search })),
    combine,
  });
  const nodes = useMemo(
    () => buildTree(sites ?? [], new Map(contents.map((content) => [content.site, content])), unfolding),
    [sites, contents, unfolding],
  );
  const selectedId = unfolding.selected && idOf(unfolding.selected);

  const setOpen = (node: TreeNode, open: boolean) => change({ opened: new Map(unfolding.opened).set(node.id, open) });
  return {
    list,
    error,
    nodes,
    search: unfolding.search,
    selected: flatten(nodes).find(({ node }) => node.id === selectedId)?.node,
    setOpen,
    select: (node: TreeNode | undefined) => change({ selected: node?.path }),
    setSearch: (search: string) => setUnfolding({ ...folded, search }),
    /** What a click does: selects a node and opens it, or closes it if it was selected already. */
    activate(node: TreeNode) {
      if (node.kind === "more") {
        change({ limits: new Map(unfolding.limits).set(idOf(node.path), node.shown * 2) });
        return;
      }
      if (node.open !== undefined) setOpen(node, !(node.open && node.id === selectedId));
      change({ selected: node.path });
    },
    /** Opens the way to a node, and selects it. */
    reveal(path: Path) {
      const ancestors = path.map((_, depth) => [idOf(path.slice(0, depth)), true] as const);
      setUnfolding((before) => ({ ...before, search: "", selected: path, opened: new Map([...before.opened, ...ancestors]) }));
    },
  };
}

export type Tree = ReturnType<typeof useTree>;

function combine(reads: UseQueryResult<RememberedSite>[]) {
  return {
    contents: reads.flatMap((read) => (read.data ? [read.data] : [])),
    error: reads.find((read) => read.error)?.error ?? null,
  };
}
