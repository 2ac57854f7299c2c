import { useState } from "react";
import { useRead } from "../../api/hooks";
import { Screen } from "../../ui/Layout";
import { Loaded } from "../../ui/States";
import { ConnectDialog } from "./Connect";
import { Gates } from "./Gates";
import { Model } from "./Model";

export function Vision() {
  const read = useRead("VisionStatus", {});
  const [connecting, setConnecting] = useState(false);
  const connect = () => setConnecting(true);
  return (
    <Screen
      title="Vision"
      hint="A last resort: when bobby can’t find a control, a model you choose is shown a picture of the page."
    >
      <Loaded read={read}>
        {(status) => (
          <>
            <Model status={status} onConnect={connect} />
            <Gates gates={status.gates} onConnect={connect} />
            {connecting && <ConnectDialog status={status} onClose={() => setConnecting(false)} />}
          </>
        )}
      </Loaded>
    </Screen>
  );
}
