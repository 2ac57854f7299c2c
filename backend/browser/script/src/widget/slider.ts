// A slider that a script draws: its handles, and the track that they run along.
import { aimAt } from "../act/reach";
import { elementOf, refOf } from "../refs";
import { descendants } from "../tree";
import { lineage, rectOf } from "./parts";

const isUpright = (handle: Element) => handle.ariaOrientation === "vertical";
const lengthOf = (element: Element, handle: Element) => (isUpright(handle) ? rectOf(element).height : rectOf(element).width);

function trackOf(handle: Element): Element {
  // A handle may ride on a full-length carrier, which is moved along with it.
  const isTrack = (each: Element) => lengthOf(each, handle) > 60 && getComputedStyle(each).transform === "none";
  return lineage(handle, 5).find(isTrack) ?? handle;
}

export function handlesOf(handle: Element): Element[] {
  const all = descendants(trackOf(handle), (each) => each.role === "slider");
  return all.includes(handle) ? all : [handle];
}

export function viewSlider({ ref }: { ref: number }) {
  const handles = handlesOf(elementOf(ref));
  return {
    handles: handles.map(refOf),
    min: Number(handles[0]?.ariaValueMin ?? 0),
    max: Number(handles.at(-1)?.ariaValueMax ?? 100),
  };
}

/** Aims the next press at a fraction of the track's length, and returns the track. */
export function aimAlongTrack({ ref, fraction }: { ref: number; fraction: number }): number {
  const handle = elementOf(ref);
  const track = trackOf(handle);
  const { x, y, width, height } = rectOf(track);
  const within = (length: number) => Math.min(Math.max(length * fraction, 1), length - 1);
  aimAt(track, isUpright(handle) ? { x: x + width / 2, y: y + height - within(height) } : { x: x + within(width), y: y + height / 2 });
  return refOf(track);
}
