import { useState } from "react";
import { call } from "../../api/call";
import { useRead, useTask } from "../../api/hooks";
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
  { value: "running", label: "My Chrome" },
  { value: "url", label: "By address" },
] as const;

export type Source = (typeof sources)[number]["value"];

export function PairDialog({ initial, onClose }: { initial: Source; onClose: () => void }) {
  const [id, setId] = useState(initial === "running" ? "my-chrome" : "");
  const [engine, setEngine] = useState<Engine>("chromium");
  const [source, setSource] = useState(initial);
  const [dir, setDir] = useState("");
  const [url, setUrl] = useState("");
  const [allow, setAllow] = useState([localAgent]);
  const pair = useTask(async () => {
    if (allow.length === 0) throw new Error("tick at least one agent, or nobody could use this profile");
    if (source === "url" && url.trim() === "") throw new Error("give the browser’s debugging address");
    const place = { new: {}, dir: { dir }, url: { url: url.trim() }, running: { running: true, engine: "chromium" as const } };
    await call("ProfilePair", { id: id.trim(), engine, allow, onlyNew: true, ...place[source] });
  });
  const submit = () => pair.mutate(undefined, { onSuccess: onClose });

  return (
    <FormDialog title="Pair a profile" submit="Pair" task={pair} onSubmit={submit} onClose={onClose}>
      <div className="columns">
        <TextField required label="Profile ID" placeholder="work" value={id} onChange={setId} />
        {source !== "running" && <SelectField label="Browser" options={engines} value={engine} onChange={setEngine} />}
      </div>
      <Segments label="Source" options={sources} value={source} onChange={setSource} />
      {source === "new" && (
        <p className="muted">bobby makes an empty profile, apart from your everyday browser. Open it afterwards to sign in.</p>
      )}
      {source === "running" && (
        <>
          <p className="muted">
            Agents work in tabs of their own, signed in wherever you are. bobby reads none of your tabs, and never closes Chrome.
          </p>
          <p className="muted">
            In Chrome 144 or later, open <code>chrome://inspect/#remote-debugging</code> and switch on remote debugging. Chrome
            then asks you before it lets bobby in.
          </p>
        </>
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
