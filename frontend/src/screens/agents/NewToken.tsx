import { useState } from "react";
import { useAction, useRead } from "../../api/hooks";
import { defaultCapabilities, type IssuedToken } from "../../api/types.gen";
import { Copyable } from "../../ui/Copy";
import { FormDialog, ResultDialog } from "../../ui/Dialog";
import { SelectField, TextField } from "../../ui/Fields";
import { Notice } from "../../ui/Notice";
import { CapabilityPicker } from "./capabilities";

const lifetimes = [
  { value: "", label: "Until revoked" },
  { value: "24h", label: "1 day" },
  { value: "720h", label: "30 days" },
  { value: "8760h", label: "1 year" },
];

export function NewToken({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const [ttl, setTtl] = useState("");
  const [capabilities, setCapabilities] = useState(defaultCapabilities);
  const create = useAction("TokenCreate");
  if (create.data) return <Issued token={create.data} onClose={onClose} />;
  return (
    <FormDialog
      title="New token"
      submit="Create token"
      task={create}
      onSubmit={() => create.mutate({ name: name.trim(), ttl, capabilities })}
      onClose={onClose}
    >
      <div className="columns">
        <TextField required label="Agent’s name" placeholder="invoice-bot" value={name} onChange={setName} />
        <SelectField label="Lasts" options={lifetimes} value={ttl} onChange={setTtl} />
      </div>
      <CapabilityPicker value={capabilities} onChange={setCapabilities} />
    </FormDialog>
  );
}

function Issued({ token, onClose }: { token: IssuedToken; onClose: () => void }) {
  const url = useRead("Pulse", {}).data?.mcpUrl;
  const snippet = { mcpServers: { bobby: { type: "http", url, headers: { Authorization: `Bearer ${token.bearer}` } } } };
  return (
    <ResultDialog title={`Token for ${token.name}`} onClose={onClose}>
      <Notice tone="warn" title="Copy it now. bobby keeps only its hash, and can’t show it again." />
      <Copyable label="token" text={token.bearer} />
      {url && (
        <div className="field">
          <p className="hint">Or, ready for an app’s MCP settings</p>
          <Copyable label="MCP snippet" text={JSON.stringify(snippet, null, 2)} />
        </div>
      )}
    </ResultDialog>
  );
}
