import { Eye, LockKeyhole, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useAction, useRead } from "../../api/hooks";
import type { Secret } from "../../api/types.gen";
import { Button, IconButton } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { TextField } from "../../ui/Fields";
import { Row, Rows, Section } from "../../ui/Layout";
import { Empty, Loaded } from "../../ui/States";

export function Secrets() {
  const list = useRead("SecretList", {});
  const [adding, setAdding] = useState(false);
  return (
    <Section
      title="Stored secrets"
      hint="Kept in your system’s keyring. Neither agents nor this window can read them."
      actions={
        <Button tone="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add a secret
        </Button>
      }
    >
      <Loaded read={list}>
        {({ secrets }) =>
          secrets.length === 0 ? (
            <Empty icon={LockKeyhole} title="No secrets stored">
              Store a password for one site, and an agent can have it typed there by name, without ever seeing it.
            </Empty>
          ) : (
            <Rows>
              {secrets.map((secret) => (
                <SecretRow key={`${secret.name} ${secret.origin ?? ""}`} secret={secret} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {adding && <AddDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}

function SecretRow({ secret }: { secret: Secret }) {
  const [removing, setRemoving] = useState(false);
  const remove = useAction("SecretRemove");
  return (
    <Row
      lead={<span className="tile">{secret.origin ? <LockKeyhole /> : <Eye />}</span>}
      title={secret.name}
      actions={
        <>
          <IconButton label={`Remove ${secret.name}`} icon={Trash2} onClick={() => setRemoving(true)} />
          {removing && (
            <FormDialog
              danger
              title={`Remove ${secret.name}?`}
              submit="Remove"
              task={remove}
              onSubmit={() => remove.mutate(secret)}
              onClose={() => setRemoving(false)}
            >
              <p>It is deleted from your keyring, and can’t be brought back.</p>
            </FormDialog>
          )}
        </>
      }
    >
      {secret.origin ? `Typed only on ${secret.origin}` : "A vision provider’s key. Never typed into a page."}
    </Row>
  );
}

function AddDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const [origin, setOrigin] = useState("");
  const [value, setValue] = useState("");
  const set = useAction("SecretSet");
  return (
    <FormDialog
      title="Add a secret"
      submit="Save to keyring"
      task={set}
      onSubmit={() => set.mutate({ name: name.trim(), origin, value }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <TextField
        required
        label="Name"
        placeholder="SHOP_PASSWORD"
        hint="What you tell the agent to use."
        value={name}
        onChange={setName}
      />
      <TextField
        required
        type="url"
        label="Site"
        placeholder="https://shop.example.com"
        hint="It is typed on exactly this origin, and nowhere else."
        value={origin}
        onChange={setOrigin}
      />
      <TextField required type="password" label="Value" value={value} onChange={setValue} />
    </FormDialog>
  );
}
