import { CircleUserRound, Globe, Trash2, Users } from "lucide-react";
import { useState } from "react";
import { useAction } from "../../api/hooks";
import type { Profile } from "../../api/types.gen";
import { inScreenWords } from "../../api/wording";
import { count, words } from "../../format";
import { Button, IconButton } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Row } from "../../ui/Layout";
import { Badge, ErrorNote, Notice, Prose } from "../../ui/Notice";
import { AgentPicker } from "../agents/AgentPicker";

export function ProfileRow({ profile }: { profile: Profile }) {
  const [dialog, setDialog] = useState<"agents" | "remove">();
  const open = useAction("ProfileOpen");
  const save = useAction("SettingsSave");
  const close = () => setDialog(undefined);
  const { id, builtIn } = profile;

  const actions = (
    <>
      {!builtIn && !profile.url && !profile.running && (
        <Button aria-label={`Open to sign in: ${id}`} busy={open.isPending} onClick={() => open.mutate({ id })}>
          Open to sign in
        </Button>
      )}
      {!profile.isDefault && (
        <Button tone="quiet" aria-label={`Make default: ${id}`} onClick={() => save.mutate({ profile: id })}>
          Make default
        </Button>
      )}
      {!builtIn && <IconButton label={`Choose agents for ${id}`} icon={Users} onClick={() => setDialog("agents")} />}
      {!builtIn && <IconButton label={`Remove ${id}`} icon={Trash2} onClick={() => setDialog("remove")} />}
      {dialog === "agents" && <AccessDialog profile={profile} onClose={close} />}
      {dialog === "remove" && <RemoveDialog profile={profile} onClose={close} />}
    </>
  );
  const badges = (
    <>
      {profile.isDefault && <Badge tone="info">Default</Badge>}
      {profile.open && <Badge tone="warn">Open for you; close it to let agents in</Badge>}
      {profile.sessions > 0 && <Badge tone="good">{count(profile.sessions, "session")}</Badge>}
    </>
  );

  return (
    <Row
      lead={<span className={builtIn ? "tile" : "tile info"}>{builtIn ? <Globe /> : <CircleUserRound />}</span>}
      title={id}
      badges={badges}
      actions={actions}
    >
      {profile.running ? "Your everyday Chrome" : words(profile.engine)} · {describeUse(profile)}
      {!builtIn && !profile.ownsDir && <p className="hint">{profile.url ?? profile.dir}</p>}
      {profile.grid && <p className="hint">A Selenium Grid: each session gets a new browser, with no sign-ins.</p>}
      {profile.problem && <Notice tone="warn" title={<Prose text={inScreenWords(profile.problem)} />} />}
      <ErrorNote error={open.error ?? save.error} />
    </Row>
  );
}

function describeUse({ builtIn, remembers, allow }: Profile): string {
  if (builtIn) return remembers ? "Any agent · Remembers where controls are" : "Any agent · Remembers nothing";
  return allow.length > 0 ? `Used by ${allow.join(", ")}` : "No agent may use it";
}

interface ProfileDialogProps {
  profile: Profile;
  onClose: () => void;
}

function AccessDialog({ profile, onClose }: ProfileDialogProps) {
  const [allow, setAllow] = useState(profile.allow);
  const save = useAction("ProfileAllow");
  return (
    <FormDialog
      title={`Who may use ${profile.id}?`}
      submit="Save"
      task={save}
      onSubmit={() => save.mutate({ id: profile.id, allow }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p className="muted">They act with this profile’s sign-ins. An agent that you take off loses its sessions in it at once.</p>
      <AgentPicker label="Agents" value={allow} onChange={setAllow} />
    </FormDialog>
  );
}

function RemoveDialog({ profile, onClose }: ProfileDialogProps) {
  const remove = useAction("ProfileRemove");
  return (
    <FormDialog
      danger
      title={`Remove ${profile.id}?`}
      submit="Remove"
      task={remove}
      onSubmit={() => remove.mutate({ id: profile.id })}
      onClose={onClose}
    >
      <p>Its sessions end, and its memory of sites is erased.</p>
      {profile.isDefault && <p>It is the default, so agents go back to the built-in browser, signed out.</p>}
      {profile.ownsDir ? (
        <Notice tone="warn" title="Its sign-ins, cookies and history are deleted too.">
          bobby made this folder, and will delete it: <code>{profile.dir}</code>
        </Notice>
      ) : (
        <Notice tone="info" title="Its sign-ins, cookies and history stay.">
          bobby leaves <code>{profile.dir ?? profile.url ?? "Chrome"}</code> as it was before pairing.
        </Notice>
      )}
    </FormDialog>
  );
}
