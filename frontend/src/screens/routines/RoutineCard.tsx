import { Pencil, Play, Trash2 } from "lucide-react";
import { useState } from "react";
import { useAction } from "../../api/hooks";
import type { OwnedRoutine } from "../../api/types.gen";
import { count, moment } from "../../format";
import { Button, IconButton } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { TextField } from "../../ui/Fields";
import { Section } from "../../ui/Layout";
import { Badge, Notice, Prose } from "../../ui/Notice";
import { BatchProgress, Counts } from "./Batch";
import { RunDialog } from "./Run";

const resultsShown = 4;

export function RoutineCard({ routine }: { routine: OwnedRoutine }) {
  const [dialog, setDialog] = useState<"run" | "rename" | "delete">();
  const close = () => setDialog(undefined);
  const { id, name, agent, profile, problem } = routine;
  const actions = (
    <>
      {!problem && (
        <Button icon={Play} aria-label={`Run ${id}`} onClick={() => setDialog("run")}>
          Run
        </Button>
      )}
      <IconButton label={`Rename ${id}`} icon={Pencil} onClick={() => setDialog("rename")} />
      <IconButton label={`Delete ${id}`} icon={Trash2} onClick={() => setDialog("delete")} />
    </>
  );
  return (
    <Section title={name} hint={`Saved by ${agent}${profile ? ` in ${profile}` : ""}`} actions={actions}>
      {problem ? <Notice tone="warn" title={<Prose text={problem} />} /> : <Details routine={routine} />}
      {dialog === "run" && <RunDialog routine={routine} onClose={close} />}
      {dialog === "rename" && <RenameDialog routine={routine} onClose={close} />}
      {dialog === "delete" && <DeleteDialog routine={routine} onClose={close} />}
    </Section>
  );
}

function Details({ routine }: { routine: OwnedRoutine }) {
  return (
    <div className="card padded stack">
      {routine.batch && <BatchProgress id={routine.id} report={routine.batch} />}
      <div className="routine">
        <ol className="routine-steps" aria-label="Steps">
          {routine.steps.map((step, index) => (
            <li key={index}>{step.split(/\{\{([^{}|]+)(?:\|\w+)?\}\}/).map((part, at) => (at % 2 === 1 ? <Input key={at} name={part} /> : part))}</li>
          ))}
        </ol>
        <div className="routine-side">
          <h3 className="hint">Inputs</h3>
          <p className="routine-inputs">{routine.inputs.length > 0 ? routine.inputs.map((input) => <Input key={input} name={input} />) : "None"}</p>
          <h3 className="hint">Last results</h3>
          {routine.results.length === 0 && <p className="muted">Not run yet</p>}
          {routine.results.slice(0, resultsShown).map((result) => (
            <p key={result.at} className="routine-inputs">
              <span className="muted">{moment(result.at)}</span>
              <Counts counts={result} />
              {result.healed !== undefined && <Badge tone="info">{count(result.healed, "change")} healed</Badge>}
            </p>
          ))}
        </div>
      </div>
    </div>
  );
}

function Input({ name }: { name: string }) {
  return <span className="routine-input">{name}</span>;
}

export interface RoutineDialogProps {
  routine: OwnedRoutine;
  onClose: () => void;
}

function RenameDialog({ routine, onClose }: RoutineDialogProps) {
  const [name, setName] = useState(routine.name);
  const rename = useAction("RoutineRename");
  const submit = () => rename.mutate({ id: routine.id, name: name.trim() }, { onSuccess: onClose });
  return (
    <FormDialog title={`Rename ${routine.name}`} submit="Rename" task={rename} onSubmit={submit} onClose={onClose}>
      <TextField required label="New name" hint="Scripts that run it need the new name. The rows that it has entered stay entered." value={name} onChange={setName} />
    </FormDialog>
  );
}

function DeleteDialog({ routine, onClose }: RoutineDialogProps) {
  const remove = useAction("RoutineRemove");
  return (
    <FormDialog danger title={`Delete ${routine.name}?`} submit="Delete" task={remove} onSubmit={() => remove.mutate({ id: routine.id })} onClose={onClose}>
      <p>This erases its steps, and the record of which rows it has entered. It can’t be undone.</p>
    </FormDialog>
  );
}
