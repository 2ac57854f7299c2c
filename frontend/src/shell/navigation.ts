import { createContext, use } from "react";

export type ScreenName = "Home" | "Activity" | "Routines" | "Memory" | "Profiles" | "Vision" | "Agents";

export const Navigation = createContext<(screen: ScreenName) => void>(() => undefined);

/** Returns the function that opens another screen. */
export function useNavigate() {
  return use(Navigation);
}
