// Parts of a page that appear only once they are scrolled to: lazy frames, and sections that fade in.
import { allControls } from "../see/controls";
import { inDocumentOrder, queryAll, styleOf } from "../see/walk";
import { closest } from "../tree";

let tour: { stops: Element[]; from: ScrollToOptions } | undefined;

function isOutOfView(element: Element): boolean {
  const { top, bottom, width, height } = element.getBoundingClientRect();
  // Anything smaller is a row's hover button or a dressed-up checkbox.
  return width * height > 5000 && (top > innerHeight * 0.8 || bottom < 0);
}

function dormantParts(): Element[] {
  const faded = [...allControls(), ...queryAll("h1, h2, h3")]
    .filter((each) => each.checkVisibility() && !each.checkVisibility({ opacityProperty: true }))
    .flatMap((each) => closest(each, (above) => styleOf(above).opacity === "0") ?? []);
  return [...new Set([...queryAll("iframe[loading=lazy]"), ...faded])].filter(isOutOfView).sort(inDocumentOrder);
}

/** Scrolls to the next such part, and says whether there was one. */
export function visitDormant({ first }: { first: boolean }): boolean {
  if (first || !tour) tour = { stops: dormantParts(), from: { left: scrollX, top: scrollY, behavior: "instant" } };
  const [next, ...rest] = tour.stops.filter(isOutOfView);
  tour.stops = rest;
  next?.scrollIntoView({ block: "center", behavior: "instant" });
  return next !== undefined;
}

export function endTour(): void {
  if (tour) scrollTo(tour.from);
  tour = undefined;
}
