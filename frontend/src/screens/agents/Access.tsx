import { Bot, KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { useAction, useRead } from "../../api/hooks";
import type { Agent } from "../../api/types.gen";
import { date } from "../../format";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Row, Rows, Section } from "../../ui/Layout";
import { Badge } from "../../ui/Notice";
import { Loaded } from "../../ui/States";
import { localAgent } from "./AgentPicker";
import { CapabilityPicker, describeCapabilities } from "./capabilities";
import { NewToken } from "./NewToken";

export function Access() {
  const agents = useRead("AgentList", {});
  const [creating, setCreating] = useState(false);
  return (
    <Section
      title="Who has access"
      hint="Connected apps need no token. Scripts and agents that connect by URL do."
      actions={
        <Button tone="primary" icon={Plus} onClick={() => setCreating(true)}>
          New token
        </Button>
      }
    >
      <Loaded read={agents}>
        {(all) => (
          <Rows>
            {all.map((agent) => (
              <AgentRow key={agent.name} agent={agent} />
            ))}
          </Rows>
        )}
      </Loaded>
      {creating && <NewToken onClose={() => setCreating(false)} />}
    </Section>
  );
}

function AgentRow({ agent }: { agent: Agent }) {
  const [dialog, setDialog] = useState<"edit" | "revoke">();
  const close = () => setDialog(undefined);
  return (
    <Row
      lead={<span className="tile">{agent.hasToken ? <KeyRound /> : <Bot />}</span>}
      title={agent.name}
      badges={<Standing agent={agent} />}
      actions={
        <>
          <Button aria-label={`Edit ${agent.name}`} onClick={() => setDialog("edit")}>
            Edit
          </Button>
          {agent.hasToken && (
            <Button aria-label={`Revoke ${agent.name}`} onClick={() => setDialog("revoke")}>
              Revoke
            </Button>
          )}
          {dialog === "edit" && <EditDialog agent={agent} onClose={close} />}
          {dialog === "revoke" && <RevokeDialog agent={agent} onClose={close} />}
        </>
      }
    >
      {describeCapabilities(agent.capabilities)}
    </Row>
  );
}

function Standing({ agent }: { agent: Agent }) {
  if (agent.expired) return <Badge tone="bad">Token expired</Badge>;
  if (agent.hasToken) return <Badge>{agent.expiresAt ? `Token until ${date(agent.expiresAt)}` : "Token"}</Badge>;
  return <Badge>{agent.name === localAgent ? "Connected apps" : "On this computer"}</Badge>;
}

interface AgentDialogProps {
  agent: Agent;
  onClose: () => void;
}

function EditDialog({ agent: { name, capabilities: held }, onClose }: AgentDialogProps) {
  const [capabilities, setCapabilities] = useState(held);
  const grant = useAction("AgentGrant");
  return (
    <FormDialog
      title={`Access for ${name}`}
      submit="Save"
      task={grant}
      onSubmit={() => grant.mutate({ name, capabilities }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <CapabilityPicker value={capabilities} onChange={setCapabilities} />
    </FormDialog>
  );
}

function RevokeDialog({ agent: { name }, onClose }: AgentDialogProps) {
  const revoke = useAction("TokenRevoke");
  return (
    <FormDialog
      danger
      title={`Revoke ${name}’s token?`}
      submit="Revoke"
      task={revoke}
      onSubmit={() => revoke.mutate({ name }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p>It stops working at once, even on open connections, and the agent’s sessions end.</p>
    </FormDialog>
  );
}
