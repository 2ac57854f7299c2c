import { useAction } from "../../api/hooks";
import type { BatchReport, Healed } from "../../api/types.gen";
import { count } from "../../format";
import { Button } from "../../ui/Button";
import { Row, Rows } from "../../ui/Layout";
import { Badge, Notice, Prose, ToneIcon } from "../../ui/Notice";

type Tally = Pick<BatchReport, "completed" | "failed" | "doubtful">;

const ended = ({ completed, failed, doubtful }: Tally) => completed + failed + doubtful;

export function Counts({ counts: { completed, failed, doubtful } }: { counts: Tally }) {
  return (
    <>
      {completed > 0 && <Badge tone="good">{completed.toLocaleString()} completed</Badge>}
      {failed > 0 && <Badge tone="bad">{failed.toLocaleString()} failed</Badge>}
      {doubtful > 0 && <Badge tone="warn">{doubtful.toLocaleString()} in doubt</Badge>}
    </>
  );
}

export function BatchProgress({ id, report }: { id: string; report: BatchReport }) {
  const stop = useAction("BatchStop");
  return (
    <div className="batch-progress">
      <progress aria-label="Rows done" value={ended(report)} max={Math.max(report.rows, 1)} />
      <span>{report.rows > 0 ? `${ended(report).toLocaleString()} of ${count(report.rows, "row")}` : "Checking the file"}</span>
      <Counts counts={report} />
      <Button busy={stop.isPending || stop.isSuccess} onClick={() => stop.mutate({ id })}>
        Stop
      </Button>
    </div>
  );
}

export function HealedNotes({ healed = [] }: { healed?: Healed[] }) {
  return healed.map(({ step, change }) => <Notice key={`${String(step)} ${change}`} tone="info" title={`Step ${String(step)} healed: ${change}.`} />);
}

export function BatchResult({ report }: { report: BatchReport }) {
  const { rows, completed, earlier, stopped, problems = [] } = report;
  return (
    <>
      <Notice tone={completed === rows ? "good" : "warn"} title={`${completed.toLocaleString()} of ${count(rows, "row")} completed.`}>
        {earlier > 0 && <p>{count(earlier, "row was", "rows were")} from an earlier run, and not sent again.</p>}
        {stopped && <p>{count(rows - ended(report), "row was", "rows were")} not run, because {stopped}. Run the file again to go on.</p>}
        <p>
          The results are in <code>{report.out}</code>
        </p>
      </Notice>
      <HealedNotes healed={report.healed} />
      {problems.length > 0 && (
        <Rows>
          {problems.map(({ line, status, message }) => {
            const inDoubt = status === "needsReconciliation";
            return (
              <Row key={line} lead={<ToneIcon tone={inDoubt ? "warn" : "bad"} />} title={`Line ${String(line)} ${inDoubt ? "is in doubt" : "failed"}`}>
                <Prose text={message} />
              </Row>
            );
          })}
        </Rows>
      )}
    </>
  );
}
