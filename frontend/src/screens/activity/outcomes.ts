import type { ResolutionPath, Status } from "../../api/types.gen";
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
