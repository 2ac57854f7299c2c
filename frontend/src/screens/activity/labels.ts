import type { HistoryRow, ResolutionPath, Status, Verdict } from "../../api/types.gen";
import { words } from "../../format";
import type { Tone } from "../../ui/Notice";

interface Outcome {
  tone: Tone;
  label: string;
}

export const outcomes: Record<Status, Outcome> = {
  completed: { tone: "good", label: "Completed" },
  failed: { tone: "bad", label: "Failed" },
  needsReconciliation: { tone: "warn", label: "Unconfirmed" },
  policyDenied: { tone: "neutral", label: "Blocked" },
};

const verdicts: Record<Verdict, Outcome> = {
  tookEffect: { tone: "good", label: "Went through" },
  noEffect: { tone: "neutral", label: "Had no effect" },
};

export function outcomeOf({ status, verdict, refused }: HistoryRow): Outcome {
  if (verdict) return verdicts[verdict];
  return refused ? { tone: "neutral", label: "Refused" } : outcomes[status];
}

export const paths: Record<ResolutionPath, string> = {
  deterministic: "found on the page",
  visionFallback: "found by vision",
  visionPrefill: "found by vision, ahead of time",
};

const plainNames: Record<string, string> = {
  workflow_start: "Start a session",
  workflow_run: "Run several steps",
  workflow_observe: "Look at the page",
  workflow_recover: "Settle a submit",
  context_ask: "Ask memory",
  context_neighbors: "Ask memory about a form",
  a11y_snapshot: "Outline the page",
  inspect: "Read the page",
  session_close: "End the session",
};

/** What a tool does, for someone who never saw its name. Most names say it already. */
export function toolLabel(tool = ""): string {
  return plainNames[tool] ?? words(tool);
}

/** The tools that a search finds by their plain names, which only the window knows. */
export function toolsCalled(search: string): string[] {
  const wanted = search.trim().toLowerCase();
  return Object.keys(plainNames).filter((tool) => wanted && toolLabel(tool).toLowerCase().includes(wanted));
}
