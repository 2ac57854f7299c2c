import { useAction, useRead } from "../../api/hooks";
import type { ContextForget, Forgotten } from "../../api/types.gen";
import { count } from "../../format";
import { FormDialog, ResultDialog } from "../../ui/Dialog";
import { Notice } from "../../ui/Notice";
import { OpenQuestions } from "./OpenQuestions";
import type { TreeNode } from "./tree";

export type Forgettable = TreeNode | "everything";

/** Asks before erasing, then shows what the store itself verified. */
export function Forget({ profile, what, onClose }: { profile: string; what: Forgettable; onClose: () => void }) {
  const forget = useAction("ContextForget");
  const wholeSites = what === "everything" || what.kind === "site";
  const routines = useRead("Routines", {}).data?.filter((routine) => (what === "everything" ? routine.profile === profile : what.kind === "site" && routine.sites.includes(what.path[0] ?? ""))) ?? [];
  if (forget.data) {
    return (
      <ResultDialog title="Forgotten" onClose={onClose}>
        <Result forgotten={forget.data} />
      </ResultDialog>
    );
  }
  return (
    <FormDialog
      danger
      title={what === "everything" ? "Forget everything?" : `Forget ${what.label}?`}
      submit="Forget"
      task={forget}
      onSubmit={() => forget.mutate({ profile, ...scopeOf(what) })}
      onClose={onClose}
    >
      <p>
        This erases {describe(what)} from the memory of <span className="strong">{profile}</span>
        {wholeSites && `, with ${what === "everything" ? "all" : "its"} history and screenshots`}. It can’t be undone. Sign-ins
        are not affected, and agents learn a page again when they next use it.
      </p>
      {routines.length > 0 && <Notice tone="warn" title={`It also erases ${count(routines.length, "routine")}: ${routines.map(({ id }) => id).join(", ")}.`} />}
      {wholeSites && <OpenQuestions site={scopeOf(what).site} />}
    </FormDialog>
  );
}

function scopeOf(what: Forgettable): ContextForget {
  if (what === "everything") return { everything: true };
  const [site, pattern, , control] = what.path;
  return { site, pattern, control };
}

function describe(what: Forgettable): string {
  if (what === "everything") return "every site";
  return what.kind === "control" ? "this control and its counts" : `this ${what.kind} and all its controls`;
}

function Result({ forgotten: { records, verified, setAside, routines } }: { forgotten: Forgotten }) {
  return (
    <Notice tone={verified ? "good" : "warn"} title={`Erased ${count(records, "record")}.`}>
      {verified
        ? "Verified: bobby searched the store’s files afterwards and found no trace."
        : "The erasure could not be verified. Check Health on the Home screen."}
      {setAside !== undefined && ` It also deleted ${count(setAside, "damaged copy", "damaged copies")} of the store.`}
      {routines && ` Its routines are erased too: ${routines.join(", ")}.`}
    </Notice>
  );
}
