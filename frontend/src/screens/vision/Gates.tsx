import { Lock, LockOpen } from "lucide-react";
import { useState, type ReactNode } from "react";
import { call } from "../../api/call";
import { useAction, useRead, useTask } from "../../api/hooks";
import type { Agent, VisionGate, VisionGateName } from "../../api/types.gen";
import { Button } from "../../ui/Button";
import { Copyable } from "../../ui/Copy";
import { FormDialog, ResultDialog } from "../../ui/Dialog";
import { Switch } from "../../ui/Fields";
import { Row, Rows, Section } from "../../ui/Layout";
import { Badge, ErrorNote, Prose } from "../../ui/Notice";
import { AgentPicker } from "../agents/AgentPicker";

const titles: Record<VisionGateName, string> = {
  toggle: "Your Vision switch",
  capability: "The agent is allowed to use vision",
  session: "The agent asks for it in its session",
  backend: "A model is connected",
};

export function Gates({ gates, onConnect }: { gates: VisionGate[]; onConnect: () => void }) {
  const [dialog, setDialog] = useState<"capability" | "session">();
  const agents = useRead("AgentList", {}).data;
  const set = useAction("SetSwitches");
  const close = () => setDialog(undefined);

  const opener = ({ name, open }: VisionGate) =>
    ({
      toggle: <Switch label="Allow vision" value={open} onChange={(vision) => set.mutate({ vision })} />,
      capability: <Button onClick={() => setDialog("capability")}>Choose agents</Button>,
      session: <Button onClick={() => setDialog("session")}>Tell an agent</Button>,
      backend: !open && <Button onClick={onConnect}>Set up</Button>,
    })[name];

  return (
    <Section
      title="Gates"
      hint="Nothing is sent unless your switch and all three gates are open. Passwords and card numbers are masked in the picture."
    >
      <Rows>
        {gates.map((gate) => (
          <Row
            key={gate.name}
            lead={<span className={gate.open ? "tile good" : "tile"}>{gate.open ? <LockOpen /> : <Lock />}</span>}
            title={titles[gate.name]}
            badges={<Badge tone={gate.open ? "good" : "neutral"}>{gate.open ? "Open" : "Closed"}</Badge>}
            actions={opener(gate)}
          >
            {describe(gate, agents ?? [])}
          </Row>
        ))}
      </Rows>
      <ErrorNote error={set.error} />
      {dialog === "capability" && agents && <GrantDialog agents={agents} onClose={close} />}
      {dialog === "session" && (
        <ResultDialog title="Only the agent can open this gate" onClose={close}>
          <p>It does so when it starts a session. Add this to its instructions:</p>
          <Copyable
            label="instruction"
            text={'When you call bobby’s workflow_start, pass "executionPolicy": {"visionAssist": true}.'}
          />
        </ResultDialog>
      )}
    </Section>
  );
}

const holdsVision = (agent: Agent) => agent.capabilities.includes("vision:assist");

/** The runtime words its gates for people who know its terms; only the model's needs none. */
function describe({ name, open, detail }: VisionGate, agents: Agent[]): ReactNode {
  const allowed = agents.filter(holdsVision).map((agent) => agent.name);
  switch (name) {
    case "toggle":
      return "Switching it off stops every picture at once.";
    case "capability":
      return open ? `Allowed: ${allowed.join(", ") || "an agent started with --vision"}.` : "No agent is allowed yet.";
    case "session":
      return open ? "A live session has asked for it." : "No live session has asked for it.";
    case "backend":
      return open ? detail : <Prose text={detail} />;
  }
}

function GrantDialog({ agents, onClose }: { agents: Agent[]; onClose: () => void }) {
  const [chosen, setChosen] = useState(agents.filter(holdsVision).map((agent) => agent.name));
  const grant = useTask(async () => {
    for (const agent of agents) {
      const wanted = chosen.includes(agent.name);
      if (wanted === holdsVision(agent)) continue;
      const others = agent.capabilities.filter((capability) => capability !== "vision:assist");
      await call("AgentGrant", { name: agent.name, capabilities: wanted ? [...others, "vision:assist"] : others });
    }
  });
  return (
    <FormDialog
      title="Who may use vision?"
      submit="Save"
      task={grant}
      onSubmit={() => grant.mutate(undefined, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p className="muted">Pictures of the pages that these agents get stuck on may be sent to your model.</p>
      <AgentPicker label="Agents" value={chosen} onChange={setChosen} />
    </FormDialog>
  );
}
