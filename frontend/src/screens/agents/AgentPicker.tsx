import { useRead } from "../../api/hooks";
import { Checklist } from "../../ui/Fields";
import { Loaded } from "../../ui/States";

/** The agent that apps on this computer act as, unless they name another. */
export const localAgent = "local";

export function AgentPicker({ label, value, onChange }: { label: string; value: string[]; onChange: (names: string[]) => void }) {
  const agents = useRead("AgentList", {});
  return (
    <Loaded read={agents}>
      {(known) => {
        const names = new Set([...known.map((agent) => agent.name), ...value]);
        const options = [...names].map((name) => ({
          value: name,
          label: name === localAgent ? `${name} (connected apps)` : name,
        }));
        return <Checklist label={label} options={options} value={value} onChange={onChange} />;
      }}
    </Loaded>
  );
}
