import { AppWindow } from "lucide-react";
import { useState } from "react";
import { useAction } from "../../api/hooks";
import type { LiveSession } from "../../api/types.gen";
import { moment, shortAddress } from "../../format";
import { Button } from "../../ui/Button";
import { Dialog, FormDialog } from "../../ui/Dialog";
import { Section } from "../../ui/Layout";
import { Badge } from "../../ui/Notice";
import { Empty } from "../../ui/States";
import { TakeOver } from "../owner/TakeOver";
import { toolLabel } from "./labels";
import { Picture } from "./Picture";

// Pictures share one budget, so that watching many sessions does not slow the agents down.
const pictureMs = 700;

export function Sessions({ sessions }: { sessions: LiveSession[] }) {
  const byAgent = sessions.toSorted((a, b) => a.principal.localeCompare(b.principal) || a.createdAt.localeCompare(b.createdAt));
  return (
    <Section title="Live sessions">
      {sessions.length === 0 ? (
        <Empty icon={AppWindow} title="No agent is browsing">
          When one opens a page, you can watch it here, take it over or end it at any time.
        </Empty>
      ) : (
        <ul className="sessions">
          {byAgent.map((session) => (
            <SessionCard key={session.id} session={session} everyMs={pictureMs * sessions.length} />
          ))}
        </ul>
      )}
    </Section>
  );
}

function SessionCard({ session, everyMs }: { session: LiveSession; everyMs: number }) {
  const [dialog, setDialog] = useState<"watch" | "takeOver" | "end">();
  const end = useAction("EndSession");
  const close = () => setDialog(undefined);
  const { principal, running } = session;
  const site = session.site ? shortAddress(session.site) : "No page yet";
  return (
    <li className="card session">
      <button type="button" className="enlarge" aria-label={`Watch ${principal}’s session`} onClick={() => setDialog("watch")}>
        <Picture session={session} everyMs={everyMs} />
      </button>
      <div className="session-facts">
        <div className="grow">
          <p className="row-title">
            <span className="strong">{principal}</span>
            {running && <Badge tone="info">{toolLabel(running)}</Badge>}
          </p>
          <p className="hint clip">{site}</p>
          <p className="hint clip" title={`Since ${moment(session.createdAt)}`}>
            {session.profile}
          </p>
        </div>
      </div>
      <div className="actions session-actions">
        {session.pages > 0 && (
          <Button aria-label={`Take over ${principal}’s session`} onClick={() => setDialog("takeOver")}>
            Take over
          </Button>
        )}
        <Button aria-label={`End ${principal}’s session`} onClick={() => setDialog("end")}>
          End
        </Button>
      </div>
      {dialog === "watch" && (
        <Dialog wide title={`${principal} · ${site}`} onClose={close}>
          <Picture session={session} everyMs={pictureMs} />
        </Dialog>
      )}
      {dialog === "takeOver" && <TakeOver sessionId={session.id} agent={principal} onClose={close} />}
      {dialog === "end" && (
        <FormDialog
          danger
          title={`End ${principal}’s session?`}
          submit="End session"
          task={end}
          onSubmit={() => end.mutate({ sessionId: session.id })}
          onClose={close}
        >
          <p>Its pages close, and anything typed but not yet submitted is lost. The agent is told that you stopped it.</p>
        </FormDialog>
      )}
    </li>
  );
}
