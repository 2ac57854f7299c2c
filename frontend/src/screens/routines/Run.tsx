import { FileSpreadsheet } from "lucide-react";
import { useState } from "react";
import { useAction } from "../../api/hooks";
import type { Outcome } from "../../api/types.gen";
import { words } from "../../format";
import { Button } from "../../ui/Button";
import { Dialog, FormDialog, ResultDialog } from "../../ui/Dialog";
import { Segments, SelectField, TextField } from "../../ui/Fields";
import { Facts } from "../../ui/Layout";
import { Notice, Prose } from "../../ui/Notice";
import { BatchProgress, BatchResult, HealedNotes } from "./Batch";
import type { RoutineDialogProps } from "./RoutineCard";

const sources = [
  { value: "form", label: "Once" },
  { value: "file", label: "From a file" },
] as const;

const speeds = ["1", "2", "4", "8"].map((value) => ({ value, label: value }));

export function RunDialog({ routine, onClose }: RoutineDialogProps) {
  const [source, setSource] = useState<(typeof sources)[number]["value"]>("form");
  const [values, setValues] = useState<Record<string, string>>({});
  const [file, setFile] = useState("");
  const [parallel, setParallel] = useState("1");
  const once = useAction("RoutineOnce");
  const batch = useAction("BatchRun");
  const choose = useAction("ChooseSheet");
  const { id, inputs, sensitive = [] } = routine;
  const dialog = { title: `Run ${routine.name}`, onClose };

  if (once.data ?? batch.data) {
    return (
      <ResultDialog {...dialog}>
        {once.data && <OnceResult outcome={once.data} />}
        {batch.data && <BatchResult report={batch.data} />}
      </ResultDialog>
    );
  }
  if (batch.isPending && routine.batch) {
    return (
      <Dialog {...dialog}>
        <div className="stack">
          <BatchProgress id={id} report={routine.batch} />
          <p className="muted">It goes on if you close this.</p>
        </div>
      </Dialog>
    );
  }

  const valueOf = (input: string) => (Object.hasOwn(values, input) ? (values[input] ?? "") : "");
  // A password is the same for every row, and is better kept out of the file.
  const asked = source === "form" ? inputs : sensitive;
  const given = Object.fromEntries(asked.filter((input) => source === "form" || valueOf(input)).map((input) => [input, valueOf(input)]));
  const submit = () => (source === "form" ? once.mutate({ id, inputs: given }) : batch.mutate({ id, inputs: given, file: file.trim(), parallel: Number(parallel) }));
  const browse = (
    <Button icon={FileSpreadsheet} busy={choose.isPending} onClick={() => choose.mutate({}, { onSuccess: ({ path }) => path && setFile(path) })}>
      Browse…
    </Button>
  );
  return (
    <FormDialog {...dialog} submit="Start" task={source === "form" ? once : batch} onSubmit={submit}>
      {inputs.length > 0 ? <Segments label="How often" options={sources} value={source} onChange={setSource} /> : <p>It has no inputs.</p>}
      {source === "file" && (
        <>
          <TextField
            required
            label="CSV file"
            hint={`Its header must have: ${inputs.filter((input) => !Object.hasOwn(given, input)).join(", ")}. Rows that were entered before are not sent again.`}
            value={file}
            onChange={setFile}
            beside={browse}
          />
          <SelectField label="Rows at a time" options={speeds} value={parallel} onChange={setParallel} />
        </>
      )}
      {asked.map((input) => (
        <TextField
          key={input}
          label={words(input)}
          type={sensitive.includes(input) ? "password" : "text"}
          value={valueOf(input)}
          onChange={(value) => setValues({ ...values, [input]: value })}
        />
      ))}
    </FormDialog>
  );
}

function OnceResult({ outcome: { status, error, steps = [], evidence } }: { outcome: Outcome }) {
  const read = steps.flatMap((step) => step.evidence).filter((each) => each.kind === "extraction");
  const inDoubt = status === "needsReconciliation";
  return (
    <>
      {error ? (
        <Notice tone={inDoubt ? "warn" : "bad"} title={inDoubt ? "It may have been submitted. Check on the site before you run it again." : "It stopped, and submitted nothing."}>
          <Prose text={error.message} />
        </Notice>
      ) : (
        <Notice tone="good" title="Every step completed." />
      )}
      <HealedNotes healed={evidence.filter((each) => each.kind === "healed")} />
      {read.length > 0 && <Facts facts={Object.fromEntries(read.map(({ field, value }) => [words(field), typeof value === "string" ? value : "Not found"]))} />}
    </>
  );
}
