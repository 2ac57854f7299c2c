import { Suspense, useEffect, useState } from "react";
import { useRead } from "../api/hooks";
import { Loaded, Loading } from "../ui/States";
import { Crash } from "./Crash";
import { Navigation, type ScreenName } from "./navigation";
import { screenNames, screens } from "./screens";
import { Sidebar } from "./Sidebar";
import { Stopped } from "./Stopped";
import { useChosenTheme } from "./theme";
import "./shell.css";

export function App() {
  const [screen, setScreen] = useState<ScreenName>("Home");
  const pulse = useRead("Pulse", {});
  const View = screens[screen].view;
  useChosenTheme();
  useScreenShortcuts(setScreen);

  return (
    <Navigation value={setScreen}>
      <div className="shell">
        <Sidebar screen={screen} pulse={pulse.data} />
        <main key={screen} aria-label={screen} tabIndex={0}>
          <Crash>
            <Suspense fallback={<Loading />}>
              <Loaded read={pulse}>
                {({ problem, quitting }) => (problem || quitting ? <Stopped problem={problem} /> : <View />)}
              </Loaded>
            </Suspense>
          </Crash>
        </main>
      </div>
    </Navigation>
  );
}

/** Ctrl or Cmd with a digit opens that screen, unless a dialog holds something unsaved. */
function useScreenShortcuts(open: (screen: ScreenName) => void): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const screen = screenNames[Number(event.key) - 1];
      if (!screen || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      open(screen);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [open]);
}
