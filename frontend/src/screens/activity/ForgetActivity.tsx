import { call } from "../../api/call";
import { useTask } from "../../api/hooks";
import { shortAddress } from "../../format";
import { FormDialog, ResultDialog } from "../../ui/Dialog";
import { Notice } from "../../ui/Notice";
import { OpenQuestions } from "../memory/OpenQuestions";

interface ForgetProps {
  /** Every site when undefined. */
  site: string | undefined;
  onForgotten: () => void;
  onClose: () => void;
}

/** Forgets in every profile. It is the window's way to a site that was only read, which no memory lists. */
export function ForgetActivity({ site, onForgotten, onClose }: ForgetProps) {
  const what = site ? shortAddress(site) : "every site";
  const forget = useTask(async () => {
    const { profiles } = await call("ContextProfiles", {});
    for (const profile of profiles) await call("ContextForget", site ? { profile, site } : { profile, everything: true });
    onForgotten();
  });
  if (forget.isSuccess) {
    return (
      <ResultDialog title="Forgotten" onClose={onClose}>
        <Notice tone="good" title={`Erased ${what}.`} />
      </ResultDialog>
    );
  }
  return (
    <FormDialog
      danger
      title={site ? `Forget ${what}?` : "Forget everything?"}
      submit="Forget"
      task={forget}
      onSubmit={() => forget.mutate()}
      onClose={onClose}
    >
      <p>
        For {what}, this erases the history, the screenshots, the routines and every profile’s memory. The search and the other filters don’t narrow it.
        It can’t be undone. Sign-ins and downloaded files are not affected.
      </p>
      <OpenQuestions site={site} />
    </FormDialog>
  );
}
