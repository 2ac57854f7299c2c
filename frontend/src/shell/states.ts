import { Check, Pause, TriangleAlert, Zap, type LucideIcon } from "lucide-react";
import type { State } from "../api/types.gen";
import type { Tone } from "../ui/Notice";

/** How the window shows each state of the tray icon. */
export const states: Record<State, { tone: Tone; icon: LucideIcon; meaning: string }> = {
  idle: { tone: "good", icon: Check, meaning: "Agents on this computer can use the browser." },
  working: { tone: "info", icon: Zap, meaning: "An agent is using the browser now." },
  paused: { tone: "neutral", icon: Pause, meaning: "The port is closed, and agents are told that you paused bobby." },
  needsAttention: { tone: "warn", icon: TriangleAlert, meaning: "Something is waiting for your decision." },
};
