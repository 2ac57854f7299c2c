import type { ResolutionPath, Status } from "../../api/types.gen";
import { words } from "../../format";
import type { Tone } from "../../ui/Notice";

export const outcomes: Record<Status, { tone: Tone; label: string }> = {
  completed: { tone: "good", label: "Completed" },
  failed: { tone: "bad", label: "Failed" },
  needsReconciliation: { tone: "warn", label: "Unconfirmed" },
  policyDenied: { tone: "neutral", label: "Blocked" },
};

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
