import { useState } from "react";
import { call } from "../../api/call";
import { useTask } from "../../api/hooks";
import type { VisionConnection, VisionPreset, VisionStatus } from "../../api/types.gen";
import { FormDialog } from "../../ui/Dialog";
import { Segments, SelectField, TextField } from "../../ui/Fields";
import { keyNameOf } from "./connection";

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

function fromPreset(preset: VisionPreset | undefined): VisionConnection {
  return { provider: preset?.name, baseUrl: preset?.baseUrl, model: preset?.model, apiKeyEnv: preset?.apiKeyEnv };
}

export function ConnectDialog({ status, onClose }: { status: VisionStatus; onClose: () => void }) {
  const { connection: saved, presets } = status;
  const [kind, setKind] = useState(saved ? kindOf(saved) : "provider");
  // Each kind keeps its own draft, so that looking at another loses nothing.
  const [drafts, setDrafts] = useState<Record<Kind, VisionConnection>>({
    provider: fromPreset(presets[0]),
    endpoint: { tokenEnv: "BOBBY_VISION_TOKEN" },
    acp: { backend: "acp", auth: "advertised" },
    // A provider's endpoint is bobby's own proxy, which the runtime places itself.
    ...(saved && { [kindOf(saved)]: saved.provider ? { ...saved, endpointUrl: undefined, tokenEnv: undefined } : saved }),
  });
  const [key, setKey] = useState("");
  const draft = drafts[kind];
  const keyName = keyNameOf(draft);
  const keyIsSet = status.keyPresent && saved !== undefined && keyName === keyNameOf(saved);

  const connect = useTask(async () => {
    // The key goes first: a locked keyring must not leave a connection without it.
    if (keyName && key) await call("SecretSet", { name: keyName, value: key.trim() });
    await call("VisionConnect", { ...draft, args: draft.args?.filter(Boolean) });
  });

  const replace = (next: VisionConnection) => setDrafts({ ...drafts, [kind]: next });
  const bind = (field: "provider" | "baseUrl" | "model" | "apiKeyEnv" | "endpointUrl" | "tokenEnv" | "command" | "auth") => ({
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
          <div className="columns">
            <TextField required type="url" label="Address" placeholder="https://api.example.com/v1" {...bind("baseUrl")} />
            <TextField label="Key’s name" placeholder="None needed" {...bind("apiKeyEnv")} />
          </div>
        </>
      )}
      {kind === "endpoint" && (
        <>
          <TextField
            required
            type="url"
            label="Address"
            placeholder="https://vision.example.com/vision"
            hint="A server that speaks bobby’s vision JSON."
            {...bind("endpointUrl")}
          />
          <TextField label="Key’s name" placeholder="None needed" {...bind("tokenEnv")} />
        </>
      )}
      {kind === "acp" && (
        <>
          <p className="muted">A coding agent answers with its own sign-in, so no key reaches bobby.</p>
          <div className="columns">
            <TextField required label="Name" placeholder="codex" {...bind("provider")} />
            <TextField label="Sign-in method" {...bind("auth")} />
          </div>
          <div className="columns">
            <TextField required label="Command" placeholder="codex" {...bind("command")} />
            <TextField
              label="Arguments"
              placeholder="acp"
              value={draft.args?.join(" ") ?? ""}
              onChange={(text) => replace({ ...draft, args: text.split(" ") })}
            />
          </div>
        </>
      )}
      {keyName && (
        <TextField
          type="password"
          label="Key"
          placeholder={keyIsSet ? "Already set; paste another to replace it" : "Paste the key"}
          hint={`Saved in your system’s keyring, never in a file. If ${keyName} is set in the environment, that wins.`}
          value={key}
          onChange={setKey}
        />
      )}
    </FormDialog>
  );
}
