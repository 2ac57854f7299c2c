import { Check, Play } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useRead } from "../../api/hooks";
import { useNavigate } from "../../shell/navigation";
import { Button } from "../../ui/Button";
import { Row, Rows, Section } from "../../ui/Layout";
import { ErrorNote, Prose } from "../../ui/Notice";
import { useDiagnosis } from "./Health";

/** The three things that a newcomer does first. Each is ticked by what is true, not by being clicked. */
export function FirstSteps({ demoSeen, onDemo }: { demoSeen: boolean; onDemo: () => void }) {
  const navigate = useNavigate();
  const save = useAction("PreferencesSave");
  const browser = useDiagnosis().data?.checks.find((check) => check.id === "chromium");
  const browserFound = browser?.severity === "ok";
  const connected = useConnectedAgents();

  return (
    <Section
      title="Get started"
      actions={
        <Button tone="quiet" onClick={() => save.mutate({ firstStepsHidden: true })}>
          Hide
        </Button>
      }
    >
      <ErrorNote error={save.error} />
      <Rows>
        <Step number={1} done={browserFound} title={browserFound ? "Browser found" : "Find a browser"}>
          {browser ? (
            <Prose text={[browser.message, browser.repair].filter(Boolean).join("; ")} />
          ) : (
            "Looking for Chrome, Chromium, Edge or Brave…"
          )}
        </Step>
        <Step
          number={2}
          done={connected.length > 0}
          title="Connect an agent"
          action={
            <Button tone={connected.length > 0 ? "plain" : "primary"} onClick={() => navigate("Agents")}>
              Choose an app
            </Button>
          }
        >
          {connected.length > 0
            ? `Connected: ${connected.join(", ")}.`
            : "Add bobby to Claude, Codex, Cursor, VS Code or Zed with one click."}
        </Step>
        <Step
          number={3}
          done={demoSeen}
          title="Watch it work"
          action={
            <Button icon={Play} onClick={onDemo}>
              Run the demo
            </Button>
          }
        >
          bobby fills in a sample site twice. The second time, it remembers the way.
        </Step>
      </Rows>
    </Section>
  );
}

function useConnectedAgents(): string[] {
  const hosts = useRead("HostList", {}, { live: false }).data?.hosts ?? [];
  const agents = useRead("AgentList", {}).data ?? [];
  return [
    ...hosts.filter((host) => host.installed).map((host) => host.title),
    ...agents.filter((agent) => agent.hasToken).map((agent) => agent.name),
  ];
}

interface StepProps {
  number: number;
  done: boolean;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

function Step({ number, done, title, action, children }: StepProps) {
  const mark = (
    <span
      className={`tile step ${done ? "good" : "info"}`}
      role="img"
      aria-label={`Step ${number.toString()}, ${done ? "done" : "to do"}`}
    >
      {done ? <Check /> : number}
    </span>
  );
  return (
    <Row lead={mark} title={title} actions={action}>
      {children}
    </Row>
  );
}
