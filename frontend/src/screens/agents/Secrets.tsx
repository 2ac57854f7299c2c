import { Eye, LockKeyhole, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useAction, useRead } from "../../api/hooks";
import type { Secret, SecretKind } from "../../api/types.gen";
import { Button, IconButton } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Segments, TextField } from "../../ui/Fields";
import { Row, Rows, Section } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { Empty, Loaded } from "../../ui/States";

const kinds = [
  { value: "text", label: "Password" },
  { value: "totp", label: "One-time codes" },
  { value: "basic", label: "Browser sign-in box" },
] as const;

const uses: Record<SecretKind, string> = {
  text: "Typed only on",
  totp: "Its current code is typed only on",
  basic: "Answers the browser’s sign-in box for",
};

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
      {secret.origin ? `${uses[secret.kind ?? "text"]} ${secret.origin}` : "A vision provider’s key. Never typed into a page."}
    </Row>
  );
}

function AddDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const [origin, setOrigin] = useState("");
  const [value, setValue] = useState("");
  const [kind, setKind] = useState<SecretKind>("text");
  const [user, setUser] = useState("");
  const set = useAction("SecretSet");
  // The backend knows which spellings of a site are one. After it has said so, the same name and site may replace.
  const asked = set.variables;
  const exists =
    set.error?.message.includes("is already stored") === true && asked?.name === name.trim() && asked.origin === origin;
  const submit = () =>
    set.mutate(
      { name: name.trim(), origin, kind, value: kind === "basic" ? `${user}:${value}` : value, onlyNew: !exists },
      { onSuccess: onClose },
    );
  return (
    <FormDialog
      title="Add a secret"
      submit={exists ? "Replace it" : "Save to keyring"}
      danger={exists}
      task={exists ? { isPending: false, error: null } : set}
      onSubmit={submit}
      onClose={onClose}
    >
      <Segments label="Kind" options={kinds} value={kind} onChange={setKind} />
      <TextField
        required
        label="Name"
        placeholder="SHOP_PASSWORD"
        hint="Agents see this name and its site, never the value."
        value={name}
        onChange={setName}
      />
      <TextField
        required
        type="url"
        label="Site"
        placeholder="https://shop.example.com"
        hint="It is used on exactly this address, and nowhere else."
        value={origin}
        onChange={setOrigin}
      />
      {kind === "basic" && <TextField required label="User name" value={user} onChange={setUser} />}
      <TextField
        required
        type="password"
        label={{ text: "Value", totp: "Set-up key", basic: "User’s password" }[kind]}
        hint={kind === "totp" && "The key that the site shows beside its QR code, or its otpauth: address."}
        value={value}
        onChange={setValue}
      />
      {exists && (
        <Notice tone="warn" title={`${name.trim()} is already stored for this site.`}>
          Choose another name, or replace it. The old value can’t be brought back.
        </Notice>
      )}
    </FormDialog>
  );
}
