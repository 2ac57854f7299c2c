import { useState } from "react";
import { useAction, useRead } from "../../api/hooks";
import type { Engine } from "../../api/types.gen";
import { FormDialog } from "../../ui/Dialog";
import { Segments, SelectField, TextField } from "../../ui/Fields";
import { FolderPicker } from "../../ui/FolderPicker";
import { AgentPicker, localAgent } from "../agents/AgentPicker";

const engines = [
  { value: "chromium", label: "Chromium or Chrome" },
  { value: "firefox", label: "Firefox" },
] as const;

const sources = [
  { value: "new", label: "New profile" },
  { value: "dir", label: "Existing profile" },
  { value: "url", label: "Running browser" },
] as const;

export function PairDialog({ onClose }: { onClose: () => void }) {
  const [id, setId] = useState("");
  const [engine, setEngine] = useState<Engine>("chromium");
  const [source, setSource] = useState<(typeof sources)[number]["value"]>("new");
  const [dir, setDir] = useState("");
  const [url, setUrl] = useState("");
  const [allow, setAllow] = useState([localAgent]);
  const pair = useAction("ProfilePair");
  const submit = () =>
    pair.mutate(
      { id: id.trim(), engine, allow, ...{ new: {}, dir: { dir }, url: { url: url.trim() } }[source] },
      { onSuccess: onClose },
    );

  return (
    <FormDialog title="Pair a profile" submit="Pair" task={pair} onSubmit={submit} onClose={onClose}>
      <div className="columns">
        <TextField required label="Profile ID" placeholder="work" value={id} onChange={setId} />
        <SelectField label="Browser" options={engines} value={engine} onChange={setEngine} />
      </div>
      <Segments label="Source" options={sources} value={source} onChange={setSource} />
      {source === "new" && (
        <p className="muted">bobby makes an empty profile, apart from your everyday browser. Open it afterwards to sign in.</p>
      )}
      {source === "dir" && <ExistingProfile engine={engine} dir={dir} onChange={setDir} />}
      {source === "url" && (
        <TextField
          required
          label="Debugging address"
          placeholder="ws://127.0.0.1:9222/session"
          hint="bobby attaches to it and never closes it."
          value={url}
          onChange={setUrl}
        />
      )}
      <AgentPicker label="Agents that may use it" value={allow} onChange={setAllow} />
    </FormDialog>
  );
}

function ExistingProfile({ engine, dir, onChange }: { engine: Engine; dir: string; onChange: (dir: string) => void }) {
  const found = useRead("ProfileDiscover", {}, { live: false }).data?.filter((profile) => profile.engine === engine) ?? [];
  return (
    <>
      {found.length > 0 && (
        <SelectField
          label="Found on this computer"
          options={[{ value: "", label: "Choose…" }, ...found.map((profile) => ({ value: profile.dir, label: profile.name }))]}
          value={dir}
          onChange={onChange}
        />
      )}
      <TextField
        required
        label="Folder"
        hint="Agents get every sign-in in it, and can use it only while your own browser has it closed."
        value={dir}
        onChange={onChange}
        beside={<FolderPicker title="Choose a browser profile" onPick={onChange} />}
      />
    </>
  );
}
