import { RefreshCw, Wrench } from "lucide-react";
import { useState } from "react";
import { useAction, useRead } from "../../api/hooks";
import type { Check, Severity } from "../../api/types.gen";
import { count } from "../../format";
import { Button } from "../../ui/Button";
import { Row, Rows, Section } from "../../ui/Layout";
import { ErrorNote, Prose, ToneIcon, type Tone } from "../../ui/Notice";
import { Loaded } from "../../ui/States";

const severities: Record<Severity, { tone: Tone; label: string }> = {
  fail: { tone: "bad", label: "Failed" },
  warn: { tone: "warn", label: "Warning" },
  ok: { tone: "good", label: "Passed" },
};

/** Doctor probes browsers and endpoints, so it runs when the owner looks or acts, not on every change. */
export function useDiagnosis() {
  return useRead("Doctor", {}, { live: false });
}

export function Health() {
  const diagnosis = useDiagnosis();
  const fix = useAction("Doctor");
  const ailing = diagnosis.data?.checks.some((check) => check.severity !== "ok");
  return (
    <Section
      title="Health"
      actions={
        <>
          {ailing && (
            <Button
              tone="quiet"
              icon={Wrench}
              busy={fix.isPending}
              title="Make the repairs that lose nothing"
              onClick={() => fix.mutate({ fix: true })}
            >
              Try to repair
            </Button>
          )}
          <Button tone="quiet" icon={RefreshCw} busy={diagnosis.isFetching} onClick={() => void diagnosis.refetch()}>
            Check again
          </Button>
        </>
      }
    >
      <ErrorNote error={fix.error} />
      <Loaded read={diagnosis}>{({ checks }) => <Findings checks={checks} />}</Loaded>
    </Section>
  );
}

function Findings({ checks }: { checks: Check[] }) {
  const [showPassed, setShowPassed] = useState(false);
  const having = (severity: Severity) => checks.filter((check) => check.severity === severity);
  const passed = having("ok");
  return (
    <Rows>
      {[...having("fail"), ...having("warn")].map(finding)}
      <Row
        lead={<ToneIcon tone="good" />}
        title={passed.length === checks.length ? "Everything is in order" : `${count(passed.length, "other check")} passed`}
        actions={
          <Button tone="quiet" aria-expanded={showPassed} onClick={() => setShowPassed(!showPassed)}>
            {showPassed ? "Hide checks" : "Show checks"}
          </Button>
        }
      />
      {showPassed && passed.map(finding)}
    </Rows>
  );
}

function finding(check: Check) {
  const { tone, label } = severities[check.severity];
  return (
    <Row
      key={check.id + check.message}
      lead={<ToneIcon tone={tone} />}
      title={check.title}
      badges={<span className="unseen">{label}</span>}
    >
      <Prose text={check.message} />
      {check.repair && (
        <p className="repair">
          <Prose text={check.repair} />
        </p>
      )}
    </Row>
  );
}
