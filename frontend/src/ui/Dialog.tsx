import { X } from "lucide-react";
import { useId, useLayoutEffect, useRef, type ReactNode } from "react";
import { Button, IconButton } from "./Button";
import { ErrorNote } from "./Notice";

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** A modal that is open while it is rendered. The browser traps focus, closes it on Escape and gives focus back. */
export function Dialog({ title, onClose, wide = false, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);

  return (
    <dialog
      ref={dialog}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      onCancel={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onClose();
      }}
    >
      <h2 id={id}>{title}</h2>
      {children}
      <div className="dialog-close">
        <IconButton label="Close" icon={X} onClick={onClose} />
      </div>
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  submit: string;
  danger?: boolean;
  task: { isPending: boolean; error: Error | null };
  onSubmit: () => void;
}

/** A dialog that asks before a task. A refusal leaves it open, with everything that was typed. */
export function FormDialog({ submit, danger = false, task, onSubmit, children, ...dialog }: FormDialogProps) {
  return (
    <Dialog {...dialog}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        {children}
        <ErrorNote error={task.error} />
        <div className="actions end">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" tone={danger ? "danger" : "primary"} busy={task.isPending}>
            {submit}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** A dialog that shows a result. */
export function ResultDialog({ children, ...dialog }: DialogProps) {
  return (
    <Dialog {...dialog}>
      <div className="stack">
        {children}
        <div className="actions end">
          <Button tone="primary" onClick={dialog.onClose}>
            Done
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
