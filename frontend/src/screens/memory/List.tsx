import { ChevronDown, ChevronRight } from "lucide-react";
import { useEffect, useRef, useState, type KeyboardEvent } from "react";
import { count } from "../../format";
import { flatten } from "./tree";
import type { Tree } from "./useTree";

/** The graph's nodes as an ARIA tree, for keyboards and screen readers. */
export function List({ tree }: { tree: Tree }) {
  const list = useRef<HTMLUListElement>(null);
  const rows = flatten(tree.nodes);
  const selectedId = tree.selected?.id;
  // The one row in the tab order. It is kept by place, so that "more" hands over to the first row it adds.
  const [place, setPlace] = useState(0);
  const current = Math.min(place, rows.length - 1);

  useEffect(() => {
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [selectedId]);

  const moveTo = (index: number) => {
    const node = rows[index]?.node;
    if (!node) return;
    (list.current?.children[index] as HTMLElement).focus();
    if (node.kind !== "more") tree.select(node);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const row = rows[current];
    if (!row) return;
    const { node, parent } = row;
    const keys: Record<string, () => void> = {
      ArrowDown: () => moveTo(current + 1),
      ArrowUp: () => moveTo(current - 1),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length - 1),
      ArrowRight: () => (node.open === false ? tree.setOpen(node, true) : node.children.length > 0 && moveTo(current + 1)),
      ArrowLeft: () => (node.open ? tree.setOpen(node, false) : moveTo(rows.findIndex((other) => other.node === parent))),
      Enter: () => tree.activate(node),
      " ": () => tree.activate(node),
    };
    const act = keys[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  };

  return (
    <ul ref={list} className="tree" role="tree" aria-label="Remembered sites" onKeyDown={onKeyDown}>
      {rows.map(({ node, depth }, index) => (
        <li
          key={index}
          role="treeitem"
          aria-level={depth + 1}
          aria-expanded={node.open}
          aria-selected={node.id === selectedId}
          tabIndex={index === current ? 0 : -1}
          onFocus={() => setPlace(index)}
          onClick={() => tree.activate(node)}
        >
          <span className="twisty">{node.open !== undefined && (node.open ? <ChevronDown /> : <ChevronRight />)}</span>
          <span className={`dot ${node.kind}`} />
          <span className="grow clip">{node.label}</span>
          <span className="hint">
            {node.kind === "control" ? node.control.role : node.kind !== "more" && count(node.size, "control")}
          </span>
        </li>
      ))}
    </ul>
  );
}
