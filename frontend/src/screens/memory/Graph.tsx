import cytoscape, { type Core, type ElementDefinition, type EventObject, type NodeSingular } from "cytoscape";
import { Maximize, Minus, Plus } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import { useShownTheme } from "../../shell/theme";
import { IconButton } from "../../ui/Button";
import { elementsOf, fullExtent, stylesheet } from "./drawing";
import { flatten } from "./tree";
import type { Tree } from "./useTree";

const margin = 24;
const zoomStep = 1.3;
const smallestLegibleZoom = 0.8;
const levels = ["site", "page", "form", "control"];

export function Graph({ tree }: { tree: Tree }) {
  const container = useRef<HTMLDivElement>(null);
  const graph = useRef<Core>(null);
  // The view follows the content until the owner moves it or picks something.
  const following = useRef(true);
  const theme = useShownTheme();
  const { nodes, search } = tree;
  const selectedId = tree.selected?.id;

  const onTap = useEffectEvent((event: EventObject) => {
    const id = event.target === event.cy ? undefined : (event.target as NodeSingular).id();
    const tapped = flatten(nodes).find(({ node }) => node.id === id)?.node;
    if (tapped) tree.activate(tapped);
    else tree.select(undefined);
  });

  useEffect(() => {
    const cy = cytoscape({
      container: container.current,
      minZoom: 0.1,
      maxZoom: 2.5,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    cy.on("tap", (event) => onTap(event));
    cy.on("tap dragpan scrollzoom pinchzoom", () => (following.current = false));
    cy.on("resize", () => {
      const selected = cy.nodes(".chosen");
      if (following.current) frame(cy, smallestLegibleZoom);
      if (selected.nonempty()) bringIntoView(cy, selected.first());
    });
    cy.on("mouseover mouseout", "node", (event) => container.current?.classList.toggle("pointing", event.type === "mouseover"));
    graph.current = cy;
    return () => cy.destroy();
  }, []);

  useEffect(() => {
    graph.current?.style(stylesheet());
  }, [theme]);

  useEffect(() => {
    following.current = true;
  }, [search]);

  useEffect(() => {
    const cy = graph.current;
    if (!cy) return;
    redraw(cy, elementsOf(nodes), selectedId);
    if (following.current && !selectedId) frame(cy, smallestLegibleZoom);
  }, [nodes, selectedId]);

  useEffect(() => {
    if (graph.current && selectedId) bringIntoView(graph.current, graph.current.getElementById(selectedId));
  }, [selectedId]);

  const zoom = (factor: number) => {
    const cy = graph.current;
    following.current = false;
    cy?.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  };

  return (
    <div className="graph">
      <div
        ref={container}
        className="graph-canvas"
        role="img"
        aria-label="Graph of sites, pages, forms and controls. The list view holds the same."
      />
      <div className="graph-bar">
        <ul className="legend" aria-label="Legend">
          {levels.map((level) => (
            <li key={level}>
              <span className={`dot ${level}`} />
              {level}
            </li>
          ))}
        </ul>
        <IconButton label="Zoom out" icon={Minus} onClick={() => zoom(1 / zoomStep)} />
        <IconButton label="Zoom in" icon={Plus} onClick={() => zoom(zoomStep)} />
        <IconButton label="Fit to view" icon={Maximize} onClick={() => graph.current && frame(graph.current, 0)} />
      </div>
    </div>
  );
}

/** Updates the graph in place. The selected node stays where it is on screen, however the rest moves. */
function redraw(cy: Core, elements: ElementDefinition[], selectedId: string | undefined): void {
  const anchor = cy.getElementById(selectedId ?? "");
  const before = anchor.nonempty() ? anchor.renderedPosition() : undefined;
  const wanted = new Set(elements.map(({ data }) => data.id));
  cy.batch(() => {
    cy.remove(cy.elements().filter((element) => !wanted.has(element.id())));
    const added = elements.filter(({ data, position, classes = "" }) => {
      const existing = cy.getElementById(data.id ?? "");
      existing.classes(classes);
      if (position) existing.data({ label: data["label"] as string }).position(position);
      return existing.empty();
    });
    cy.add(added);
    const selected = cy.getElementById(selectedId ?? "");
    selected.union(selected.predecessors("edge")).addClass("chosen");
  });
  if (before && anchor.inside()) cy.panBy({ x: 0, y: before.y - anchor.renderedPosition().y });
}

/** Fits the graph to the view, or shows its top when fitting would take less than minZoom. */
function frame(cy: Core, minZoom: number): void {
  const { y1, h } = cy.nodes().boundingBox();
  const { left, width: w } = fullExtent;
  const [width, height] = [cy.width() - 2 * margin, cy.height() - 2 * margin];
  const zoom = Math.max(cy.minZoom(), Math.min(1.1, width / w, Math.max(minZoom, height / h)));
  cy.viewport({
    zoom,
    pan: { x: margin + (width - w * zoom) / 2 - left * zoom, y: margin + Math.max(0, (height - h * zoom) / 2) - y1 * zoom },
  });
}

function bringIntoView(cy: Core, node: NodeSingular): void {
  const { x1, x2, y1, y2 } = node.renderedBoundingBox();
  const x = Math.max(0, margin - x1) + Math.min(0, cy.width() - margin - x2);
  const y = y1 < 0 || y2 > cy.height() ? cy.height() / 2 - y1 : 0;
  cy.panBy({ x, y });
}
