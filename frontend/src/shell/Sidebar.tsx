import { Settings as SettingsIcon } from "lucide-react";
import { useState } from "react";
import logo from "../../../build/appicon.svg";
import { useAction } from "../api/hooks";
import type { Pulse } from "../api/types.gen";
import { Switch } from "../ui/Fields";
import { ErrorNote } from "../ui/Notice";
import { useNavigate, type ScreenName } from "./navigation";
import { screenNames, screens } from "./screens";
import { Settings } from "./Settings";
import { states } from "./states";

export function Sidebar({ screen, pulse }: { screen: ScreenName; pulse: Pulse | undefined }) {
  const navigate = useNavigate();
  const [settingsOpen, setSettingsOpen] = useState(false);
  return (
    <aside className="sidebar" aria-label="bobby">
      <div className="brand">
        <img src={logo} alt="" width={34} height={34} />
        <div className="grow">
          <p className="brand-name">bobby</p>
          <p className={`brand-state clip ${states[pulse?.state ?? "paused"].tone}`}>{pulse?.summary ?? "Starting…"}</p>
        </div>
      </div>
      <nav aria-label="Screens">
        {screenNames.map((name) => {
          const Icon = screens[name].icon;
          return (
            <button
              key={name}
              type="button"
              className="nav-item"
              aria-current={name === screen ? "page" : undefined}
              onClick={() => navigate(name)}
            >
              <Icon />
              {name}
              {name === "Activity" && pulse && pulse.attention > 0 && (
                <span className="badge warn">
                  {pulse.attention}
                  <span className="unseen"> waiting for you</span>
                </span>
              )}
            </button>
          );
        })}
      </nav>
      {pulse && !pulse.problem && !pulse.quitting && <Switches pulse={pulse} />}
      <button type="button" className="nav-item" onClick={() => setSettingsOpen(true)}>
        <SettingsIcon />
        Settings
      </button>
      {settingsOpen && <Settings onClose={() => setSettingsOpen(false)} />}
    </aside>
  );
}

function Switches({ pulse: { switches } }: { pulse: Pulse }) {
  const set = useAction("SetSwitches");
  return (
    <>
      <ErrorNote error={set.error} />
      <div className="card switches">
        <label title="Let agents use the browser">
          Serve
          <Switch label="Serve" value={switches.serve} onChange={(serve) => set.mutate({ serve })} />
        </label>
        <label title="Let stuck agents ask a vision model">
          Vision
          <Switch label="Vision" value={switches.vision} onChange={(vision) => set.mutate({ vision })} />
        </label>
      </div>
    </>
  );
}
