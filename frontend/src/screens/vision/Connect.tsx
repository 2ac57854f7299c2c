import { useState } from "react";
import { call } from "../../api/call";
import { useTask } from "../../api/hooks";
import type { VisionConnection, VisionPreset, VisionStatus } from "../../api/types.gen";
import { FormDialog } from "../../ui/Dialog";
import { Segments, SelectField, TextField } from "../../ui/Fields";

const kinds = [
  { value: "provider", label: "Provider" },
  { value: "endpoint", label: "Custom endpoint" },
  { value: "acp", label: "ACP harness" },
] as const;

type Kind = (typeof kinds)[number]["value"];

function kindOf({ backend, provider }: VisionConnection): Kind {
  if (backend === "acp") return "acp";
  return provider ? "provider" : "endpoint";
}

function addressOf(connection: VisionConnection): string | undefined {
  return connection.provider ? connection.baseUrl : connection.endpointUrl;
}

function fromPreset(preset: VisionPreset | undefined): VisionConnection {
  return { provider: preset?.name, baseUrl: preset?.baseUrl, model: preset?.model };
}

export function ConnectDialog({ status, onClose }: { status: VisionStatus; onClose: () => void }) {
  const { connection: saved, presets } = status;
  const [kind, setKind] = useState(saved ? kindOf(saved) : "provider");
  // Each kind keeps its own draft, so that looking at another loses nothing.
  const [drafts, setDrafts] = useState<Record<Kind, VisionConnection>>({
    provider: fromPreset(presets[0]),
    endpoint: {},
    acp: { backend: "acp", auth: "advertised" },
    // A provider's endpoint is bobby's own proxy, which the runtime places itself.
    ...(saved && { [kindOf(saved)]: saved.provider ? { ...saved, endpointUrl: undefined } : saved }),
  });
  const [key, setKey] = useState("");
  const draft = drafts[kind];
  // A key belongs to the server that it was given for; the backend names one for any other.
  const sameServer = saved !== undefined && kindOf(saved) === kind && addressOf(saved) === addressOf(draft);
  const keyIsSet = status.keyPresent && sameServer;

  const connect = useTask(async () => {
    const names = sameServer ? {} : { apiKeyEnv: undefined, tokenEnv: undefined };
    await call("VisionConnect", { ...draft, ...names, key: key.trim(), args: draft.args?.filter(Boolean) });
  });

  const replace = (next: VisionConnection) => setDrafts({ ...drafts, [kind]: next });
  const bind = (field: "provider" | "baseUrl" | "model" | "endpointUrl" | "command" | "auth") => ({
    value: draft[field] ?? "",
    onChange: (value: string) => replace({ ...draft, [field]: value }),
  });
  const pickProvider = (name: string) => {
    setKey("");
    replace(fromPreset(presets.find((preset) => preset.name === name)));
  };
  const providers = presets.map(({ name, title }) => ({ value: name, label: title }));
  if (draft.provider && !presets.some(({ name }) => name === draft.provider))
    providers.push({ value: draft.provider, label: draft.provider });

  return (
    <FormDialog
      title="Connect a model"
      submit="Save"
      task={connect}
      onSubmit={() => connect.mutate(undefined, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Segments
        label="Kind"
        options={kinds}
        value={kind}
        onChange={(next) => {
          setKey("");
          setKind(next);
        }}
      />
      {kind === "provider" && (
        <>
          <div className="columns">
            <SelectField label="Provider" options={providers} value={draft.provider ?? ""} onChange={pickProvider} />
            <TextField required label="Model" {...bind("model")} />
          </div>
          <TextField required type="url" label="Address" placeholder="https://api.example.com/v1" {...bind("baseUrl")} />
        </>
      )}
      {kind === "endpoint" && (
        <TextField
          required
          type="url"
          label="Address"
          placeholder="https://vision.example.com/vision"
          hint="A server that speaks bobby’s vision JSON."
          {...bind("endpointUrl")}
        />
      )}
      {kind === "acp" && (
        <>
          <p className="muted">A coding agent answers with its own sign-in, so no key reaches bobby.</p>
          <div className="columns">
            <TextField required label="Name" placeholder="codex" {...bind("provider")} />
            <TextField label="Sign-in method" {...bind("auth")} />
          </div>
          <div className="columns">
            <TextField required label="Command" placeholder="codex-acp" {...bind("command")} />
            <TextField
              label="Arguments"
              placeholder="None"
              value={draft.args?.join(" ") ?? ""}
              onChange={(text) => replace({ ...draft, args: text.split(" ") })}
            />
          </div>
        </>
      )}
      {kind !== "acp" && (
        <TextField
          type="password"
          label="Key"
          placeholder={keyIsSet ? "Already set; paste another to replace it" : "Paste the key, if the server needs one"}
          hint="Saved in your system’s keyring, never in a file, and sent only to this address."
          value={key}
          onChange={setKey}
        />
      )}
    </FormDialog>
  );
}
