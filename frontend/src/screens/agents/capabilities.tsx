import { defaultCapabilities, type Capability } from "../../api/types.gen";
import { Checklist } from "../../ui/Fields";

const meanings: Record<Capability, string> = {
  "session:read": "See its sessions",
  "session:write": "Start and end sessions",
  "page:read": "Read pages",
  "page:write": "Open and close pages",
  "browser:mutate": "Click and type",
  "intent:execute": "Act by purpose",
  "context:read": "Ask memory",
  "file:upload": "Upload files",
  "file:download": "Download files",
  "artifact:read": "Fetch its screenshots",
  "recovery:read": "See unconfirmed submits",
  "recovery:write": "Settle unconfirmed submits",
  "vision:assist": "Use vision",
  "javascript:evaluate": "Run JavaScript in pages",
  "authority:admin": "Manage tokens",
};

const options = (Object.keys(meanings) as Capability[]).map((value) => ({ value, label: meanings[value], hint: value }));

export function CapabilityPicker({ value, onChange }: { value: Capability[]; onChange: (value: Capability[]) => void }) {
  return <Checklist label="What it may do" options={options} value={value} onChange={onChange} />;
}

/** An agent's capabilities, as their difference from the standard set. */
export function describeCapabilities(held: Capability[]): string {
  const standard = held.filter((capability) => defaultCapabilities.includes(capability)).length;
  const base =
    standard === defaultCapabilities.length
      ? "Standard access"
      : `${standard.toString()} of ${defaultCapabilities.length.toString()} standard permissions`;
  return [
    base,
    ...held.filter((capability) => !defaultCapabilities.includes(capability)).map((capability) => meanings[capability]),
  ].join(" · ");
}
