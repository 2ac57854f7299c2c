import { Activity as ActivityIcon, Bot, CircleUserRound, Eye, House, Repeat, Waypoints, type LucideIcon } from "lucide-react";
import { lazy, type ComponentType } from "react";
import { Activity } from "../screens/activity/Activity";
import { Agents } from "../screens/agents/Agents";
import { Home } from "../screens/home/Home";
import { Profiles } from "../screens/profiles/Profiles";
import { Routines } from "../screens/routines/Routines";
import { Vision } from "../screens/vision/Vision";
import type { ScreenName } from "./navigation";

// The graph library is larger than the rest of the window, so it loads on first use.
const Memory = lazy(async () => ({ default: (await import("../screens/memory/Memory")).Memory }));

export const screens: Record<ScreenName, { icon: LucideIcon; view: ComponentType }> = {
  Home: { icon: House, view: Home },
  Activity: { icon: ActivityIcon, view: Activity },
  Memory: { icon: Waypoints, view: Memory },
  Profiles: { icon: CircleUserRound, view: Profiles },
  Vision: { icon: Eye, view: Vision },
  Agents: { icon: Bot, view: Agents },
  Routines: { icon: Repeat, view: Routines },
};

export const screenNames = Object.keys(screens) as ScreenName[];
