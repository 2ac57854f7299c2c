import { Play } from "lucide-react";
import { useState } from "react";
import { useRead } from "../../api/hooks";
import { Button } from "../../ui/Button";
import { Screen } from "../../ui/Layout";
import { Loaded } from "../../ui/States";
import { DemoDialog, useDemo } from "./Demo";
import { FirstSteps } from "./FirstSteps";
import { Health } from "./Health";
import { StateCard } from "./StateCard";
import "./home.css";

export function Home() {
  const pulse = useRead("Pulse", {});
  const preferences = useRead("Preferences", {}).data;
  const demo = useDemo();
  const [watching, setWatching] = useState(false);
  const watchDemo = () => {
    if (!demo.isPending) demo.mutate();
    setWatching(true);
  };

  return (
    <Screen
      title="Home"
      hint="A browser that your AI agents can be trusted with."
      actions={
        preferences?.firstStepsHidden && (
          <Button icon={Play} onClick={watchDemo}>
            Run the demo
          </Button>
        )
      }
    >
      <Loaded read={pulse}>{(loaded) => <StateCard pulse={loaded} />}</Loaded>
      {preferences && !preferences.firstStepsHidden && <FirstSteps demoSeen={preferences.demoSeen} onDemo={watchDemo} />}
      <Health />
      {watching && <DemoDialog demo={demo} onClose={() => setWatching(false)} />}
    </Screen>
  );
}
