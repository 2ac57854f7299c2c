import type { Evidence } from "./wire.js";

/** The evidence of one kind in an outcome or an event, in order. */
export function evidenceOf<Kind extends Evidence["kind"]>(
  source: { evidence?: Evidence[] },
  kind: Kind,
): Extract<Evidence, { kind: Kind }>[] {
  return (source.evidence ?? []).filter((item): item is Extract<Evidence, { kind: Kind }> => item.kind === kind);
}
