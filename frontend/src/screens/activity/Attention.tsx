import { useEffect, useRef, useState } from "react";
import { useAction } from "../../api/hooks";
import type { Attention, Verdict } from "../../api/types.gen";
import { moment, shortAddress } from "../../format";
import { ErrorNote, Notice, Prose } from "../../ui/Notice";
import { AnswerButton } from "../owner/AnswerButton";
import { ApprovalCard } from "../owner/ApprovalCard";
import { TakeOver } from "../owner/TakeOver";

const undoMs = 4000;
const verdicts: Record<Verdict, string> = { tookEffect: "It went through", noEffect: "It did not" };

export function AttentionNotice({ item }: { item: Attention }) {
  switch (item.kind) {
    case "approval":
      return <ApprovalCard id={item.id} />;
    case "needsReconciliation":
      return <UnconfirmedSubmit item={item} />;
    default:
      return <Request item={item} />;
  }
}

function Origin({ item }: { item: Attention }) {
  return <p className="hint">{[item.principal, item.page ?? (item.site && shortAddress(item.site)), moment(item.at)].filter(Boolean).join(" · ")}</p>;
}

/** A verdict is held back for a moment, in which it can be undone. Leaving the screen sends it at once. */
function UnconfirmedSubmit({ item }: { item: Attention }) {
  const { mutate, isPending, error } = useAction("ResolveAttention");
  const [chosen, setChosen] = useState<Verdict>();
  const held = useRef<{ send: () => void; timer: ReturnType<typeof setTimeout> }>(undefined);
  useEffect(() => () => held.current?.send(), []);

  const release = () => {
    clearTimeout(held.current?.timer);
    held.current = undefined;
  };
  const choose = (verdict: Verdict) => {
    const send = () => {
      release();
      mutate({ id: item.id, verdict }, { onError: () => setChosen(undefined) });
    };
    held.current = { send, timer: setTimeout(send, undoMs) };
    setChosen(verdict);
  };
  const undo = () => {
    release();
    setChosen(undefined);
  };
  const actions = chosen ? (
    <AnswerButton key="undo" busy={isPending} onClick={undo}>
      Undo
    </AnswerButton>
  ) : (
    (Object.keys(verdicts) as Verdict[]).map((verdict) => (
      <AnswerButton key={verdict} onClick={() => choose(verdict)}>
        {verdicts[verdict]}
      </AnswerButton>
    ))
  );
  return (
    <>
      <Notice tone={chosen ? "good" : "warn"} title={chosen ? `Your answer: ${verdicts[chosen]}` : "Did this go through?"} actions={actions}>
        <p>
          <Prose text={item.message} />
        </p>
        <Origin item={item} />
      </Notice>
      <ErrorNote error={error} />
    </>
  );
}

function Request({ item }: { item: Attention }) {
  const resolve = useAction("ResolveAttention");
  const [open, setOpen] = useState(false);
  const { kind, sessionId, principal = "", message } = item;
  const taken = kind === "takenOver";
  const titles: Partial<Record<Attention["kind"], string>> = {
    help: `${principal} asks for your help`,
    takenOver: `You have ${principal}’s session, and it waits for you`,
    challenge: "A site wants a person",
    journalDamaged: "The record of past submits is damaged",
  };
  const actions = (
    <>
      {sessionId && (
        <AnswerButton tone="primary" onClick={() => setOpen(true)}>
          {taken ? "Show the page" : "Take over"}
        </AnswerButton>
      )}
      <AnswerButton busy={resolve.isPending} onClick={() => resolve.mutate({ id: item.id })}>
        {taken ? "Hand back" : kind === "help" ? "Decline" : "Dismiss"}
      </AnswerButton>
    </>
  );
  const fromAgent = taken || kind === "help";
  return (
    <>
      <Notice tone="warn" title={titles[kind]} actions={actions}>
        {message && <p>{fromAgent ? `“${message}”` : <Prose text={message} />}</p>}
        <Origin item={item} />
      </Notice>
      <ErrorNote error={resolve.error} />
      {open && sessionId && <TakeOver sessionId={sessionId} agent={principal} request={fromAgent ? message : undefined} onClose={() => setOpen(false)} />}
    </>
  );
}
