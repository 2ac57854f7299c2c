import { call } from "../../api/call";
import { useRead, useTask } from "../../api/hooks";
import type { DemoRun } from "../../api/types.gen";
import { duration } from "../../format";
import { useNavigate } from "../../shell/navigation";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Row, Rows, Section } from "../../ui/Layout";
import { ErrorNote, ToneIcon } from "../../ui/Notice";
import { outcomes, toolLabel } from "../activity/labels";
import { Picture } from "../activity/Picture";

const demoAgent = "demo";
const stepsShown = 7;

export function useDemo() {
  return useTask(async () => {
    const report = await call("Demo", { paced: true });
    await call("PreferencesSave", { demoSeen: true });
    return report;
  });
}

export function DemoDialog({ demo, onClose }: { demo: ReturnType<typeof useDemo>; onClose: () => void }) {
  const navigate = useNavigate();
  return (
    <Dialog wide title={demo.isPending ? "The demo is running" : "What the demo did"} onClose={onClose}>
      <div className="stack">
        {demo.isPending && <LiveDemo />}
        <ErrorNote error={demo.error} actions={<Button onClick={() => demo.mutate()}>Try again</Button>} />
        {demo.data && (
          <>
            <div className="columns">
              {demo.data.runs.map((run) => (
                <RunReport key={run.title} run={run} />
              ))}
            </div>
            <RunReport run={demo.data.routine} />
            <div className="actions end">
              <Button onClick={() => navigate("Routines")}>See the routine</Button>
              <Button onClick={() => navigate("Memory")}>See what it remembered</Button>
              <Button tone="primary" onClick={onClose}>
                Done
              </Button>
            </div>
          </>
        )}
      </div>
    </Dialog>
  );
}

function LiveDemo() {
  const activity = useRead("Activity", { limit: 100 }).data;
  const session = activity?.sessions.findLast(({ principal }) => principal === demoAgent);
  const steps = activity?.events.filter((event) => event.sessionId === session?.id) ?? [];
  return (
    <div className="live-demo">
      <div className="card">
        <Picture session={session} everyMs={300} />
      </div>
      <ol className="stack" aria-label="Steps so far" aria-live="polite">
        {steps.slice(-stepsShown).map(
          ({ cursor, status, tool, purpose }) =>
            status && (
              <li key={cursor}>
                <ToneIcon tone={outcomes[status].tone} />
                <div className="grow">
                  <p className="strong">{toolLabel(tool)}</p>
                  <p className="hint clip">{purpose}</p>
                </div>
              </li>
            ),
        )}
      </ol>
    </div>
  );
}

function RunReport({ run }: { run: DemoRun }) {
  return (
    <Section title={run.title} actions={<span className="muted">{duration(run.durationMs)}</span>}>
      <Rows>
        {run.steps.map((step, index) => (
          <Row key={index} lead={<ToneIcon tone={step.status === "completed" ? "good" : "info"} />} title={step.title}>
            <span className="hint">{step.detail}</span>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
